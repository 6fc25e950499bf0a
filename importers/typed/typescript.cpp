#include "importers/typed/typescript.hpp"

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

} // namespace tabook
