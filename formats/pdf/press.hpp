// What print-on-demand services ask of an interior, beyond what Cairo can write.
#pragma once

#include "formats/job.hpp"
#include "formats/print/page.hpp"

namespace tabook {

/// An even count, with the last page blank.
constexpr int press_page_count(int pages) { return (pages + 2) / 2 * 2; }

/// The inside margin for a book of this many pages. The text keeps its width and moves outwards, so that the pages
/// hold the same lines as on screen. Warns where the margins cannot meet the printers' rules.
double press_inside_margin(const PageMeasures& page, std::size_t pages, const Job& job);

/// Makes black plain black, removes the transparency groups, and sets the trim and bleed boxes, by qpdf.
std::string finish_for_press(const std::string& pdf, const PageMeasures& page, double bleed);

} // namespace tabook
