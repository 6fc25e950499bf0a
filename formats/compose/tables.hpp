// The tables that tabook makes itself.
#pragma once

#include "filter/model/tree.hpp"

namespace tabook {

/// Each of `cells` is a cell's inlines.
inline Node table_row(std::vector<Nodes> cells, bool header = false) {
    Node row{Row{header}};
    for (Nodes& inlines : cells)
        row.children.push_back({Cell{}, inlines.empty() ? Nodes{} : only({Paragraph{true}, std::move(inlines)})});
    return row;
}

} // namespace tabook
