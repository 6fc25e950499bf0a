#include "formats/pdf/layout/column_widths.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr double smallest_type = 0.6; // below this, words are divided instead
constexpr double least_padding = 0.3; // ems
constexpr double widest_word = 15;    // ems; what is longer is an address or the like
constexpr double ordinary_word = 7;   // ems

double sum_of(const std::vector<Widths>& columns, double Widths::*which) {
    double sum = 0;
    for (const Widths& column : columns) sum += column.*which;
    return sum;
}

/// The most that one column may take, for all to fit in the room if each takes no more than it needs.
double fair_limit(std::vector<Widths> columns, double room) {
    std::ranges::sort(columns, {}, &Widths::least);
    for (std::size_t i = 0; i < columns.size(); room -= columns[i++].least)
        if (const double share = room / static_cast<double>(columns.size() - i); columns[i].least > share) return share;
    return columns.back().least;
}

/// Gives up on keeping a column's longest word whole.
void divide(Widths& column, double least, double room) {
    column.least = std::min(column.least, least);
    column.most = std::max(column.least, std::min(column.most, room));
}

/// An address stays whole only if that leaves the other columns their shares.
void divide_addresses(std::vector<Widths>& columns, double room, double em) {
    const double share = room / static_cast<double>(columns.size());
    double spare = room;
    for (const Widths& column : columns) spare -= std::min(column.most, share);
    for (Widths& column : columns) {
        if (column.least <= std::max(widest_word * em, share)) continue;
        if (column.least - share <= spare)
            spare -= column.least - share;
        else
            divide(column, ordinary_word * em, room);
    }
}

} // namespace

ColumnWidths share_room(std::vector<Widths> wanted, double room, double em) {
    if (wanted.empty()) return {};
    ColumnWidths shared;
    divide_addresses(wanted, room, em);
    if (const double excess = sum_of(wanted, &Widths::least) - room; excess > 0) {
        const double saved =
            std::min(excess / static_cast<double>(wanted.size()), 2 * (cell_padding - least_padding) * em);
        shared.padding -= saved / 2 / em;
        for (Widths& column : wanted) column = {column.least - saved, column.most - saved};
        const double limit = std::max(fair_limit(wanted, room / smallest_type), (1 + 2 * shared.padding) * em);
        for (Widths& column : wanted)
            if (column.least > limit) divide(column, std::min(limit, ordinary_word * em), room);
    }
    const double least = sum_of(wanted, &Widths::least);
    const double most = sum_of(wanted, &Widths::most);
    shared.scale = std::min(room / least, 1.0);
    const double growth = most <= room ? 1 : least >= room ? 0 : (room - least) / (most - least);
    for (const Widths& column : wanted)
        shared.widths.push_back(shared.scale * (column.least + growth * (column.most - column.least)));
    return shared;
}

} // namespace tabook
