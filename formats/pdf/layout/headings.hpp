// What stands above a chapter's text, in the book's design.
#pragma once

#include "formats/compose/chapter.hpp"
#include "formats/pdf/layout/blocks.hpp"

namespace tabook {

/// Where the design puts titles across the page.
Alignment title_alignment(const Settings& settings);
void add_section_heading(Compositor& compositor, const Chapter& chapter, const Column& column, Flow& flow);
void add_matter_heading(Compositor& compositor, const Nodes& title, Place place, const Column& column, Flow& flow);

} // namespace tabook
