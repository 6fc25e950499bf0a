#include "filter/import/typed/typescript.hpp"

#include <algorithm>

namespace tabook {

Nodes with_lists(TypedBlocks blocks) {
    Nodes out;
    for (TypedBlock& block : blocks) {
        Nodes* into = &out;
        if (block.mark && block.node.is<Paragraph>()) {
            for (int level = 0; level < block.mark->level && !into->empty() && into->back().is<List>(); ++level)
                into = &into->back().children.back().children;
            const bool ordered = block.mark->number != 0;
            const List* open = into->empty() ? nullptr : into->back().as<List>();
            if (open == nullptr || open->ordered != ordered)
                into->push_back({List{ordered, std::max(block.mark->number, 1)}});
            block.node.kind = Paragraph{true};
            into = &into->back().children.emplace_back(Node{Item{}}).children;
        }
        into->push_back(std::move(block.node));
    }
    return out;
}

Node table_of(Nodes rows) {
    if (rows.empty()) return {Paragraph{}};
    std::size_t columns = 1;
    for (const Node& row : rows) {
        std::size_t own = 0;
        for (const Node& cell : row.children) own += cell.as<Cell>()->columns;
        columns = std::max(columns, own);
    }
    rows[0].kind = Row{true};
    return {Table{std::vector<Align>(columns)}, std::move(rows)};
}

} // namespace tabook
