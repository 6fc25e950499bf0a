// What print-on-demand services ask. docs/press.md says where each rule is from.
#pragma once

#include "filter/model/book.hpp"
#include "formats/page/measures.hpp"

namespace tabook {

/// What printers ask for: a picture's dots to the inch, and how far it reaches beyond the trimmed page.
constexpr int press_dpi = 300;
constexpr double press_bleed = inch / 8;

/// The colours that a file may have.
enum class Inks { rgb, grey, cmyk };

/// In inches.
struct TrimRange {
    double least = 0;
    double most = 200;
};

struct Printer {
    std::string_view key{};
    std::string_view name = "KDP"; // without a printer, whose limit on pages is kept
    bool bleeds_at_spine = true;
    bool always_bleeds = false; // also in a book without plates
    TrimRange widths{};
    TrimRange heights{};
    int fewest_pages = 0;
    int most_pages = 828;
    int page_multiple = 2;
    double thinnest_line = 0;
    bool metadata = true;
    bool pdf_x = false;
    double ink_limit = 4; // of all four inks together
    int pages_for_spine_text = 80;
    bool gives_spine = false; // it has no published formula
};

/// The book's printer, for its paper and size; or the rules that all share.
Printer printer_of(const Settings& settings);
Inks inks_of(const Settings& settings, bool cover);
/// Of the press interior; else 0.
double bleed_of(const Book& book);
/// A press interior's pages: with the last one blank, and as many more as the binding needs.
int press_page_count(int pages, const Settings& settings);
/// Warns unless the printer binds so many pages, of this size and paper.
void check_binding(int pages, const Settings& settings, Diagnostics& diagnostics);
double spine_width(int pages, const Settings& settings);

/// The inside margin for a book of this many pages. The text keeps its width and moves outwards, so that the pages
/// hold the same lines as on screen. Warns where the margins or the count cannot meet the printer's rules.
double press_inside_margin(const PageMeasures& page, int pages, const Settings& settings, Diagnostics& diagnostics);

} // namespace tabook
