// Shares a table's room among its columns.
#pragma once

#include "formats/pdf/text/paragraph.hpp"

namespace tabook {

constexpr double cell_padding = 0.55; // ems, on each side

struct ColumnWidths {
    std::vector<double> widths{};
    double scale = 1;              // of the type
    double padding = cell_padding; // ems
};

/// `wanted` includes the usual padding. Where the longest words do not fit, the padding shrinks and then the type. Only
/// a word that nothing would save is divided, and its column takes no more than its share for it.
ColumnWidths share_room(std::vector<Widths> wanted, double room, double em);

} // namespace tabook
