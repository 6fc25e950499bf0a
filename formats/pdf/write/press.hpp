// What print-on-demand services ask of an interior, beyond what Cairo can write.
#pragma once

#include "formats/compose/job.hpp"
#include "formats/page/measures.hpp"

namespace tabook {

/// The inside margin for a book of this many pages. The text keeps its width and moves outwards, so that the pages
/// hold the same lines as on screen. Warns where the margins cannot meet the printers' rules.
double press_inside_margin(const PageMeasures& page, std::size_t pages, const Job& job);

/// Makes black plain black, removes the transparency groups, and sets the trim and bleed boxes, by qpdf.
std::string finish_for_press(const std::string& pdf, const PageMeasures& page, double bleed);

} // namespace tabook
