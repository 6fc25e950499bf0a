// Turns cmark's tree into the reader's.
#pragma once

#include "filter/markdown/bounds.hpp"
#include "filter/markdown/markdown.hpp"
#include "filter/markdown/parse.hpp"

namespace tabook::draft {

/// The blocks of one file. Its HTML is still raw, and its brackets and divs are not yet paired.
Nodes convert(const Parse& parse, const Quotes& quotes, Budget& budget, Diagnostics& diagnostics);

} // namespace tabook::draft
