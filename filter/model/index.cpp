#include "filter/model/index.hpp"

#include "filter/model/book.hpp"

#include <algorithm>

namespace tabook {

void NameIndex::add(Mention mention) {
    if (mention.place.known()) mentions_.push_back(std::move(mention));
}

std::vector<Mention> NameIndex::all() const {
    std::vector<Mention> list = mentions_;
    std::ranges::stable_sort(list, std::less{}, &Mention::place);
    // A link's definition, a footnote or a YAML alias is read as often as it is used.
    const auto same = [](const Mention& a, const Mention& b) { return a.place == b.place; };
    list.erase(std::unique(list.begin(), list.end(), same), list.end());
    return list;
}

std::vector<const Text*> prose_of(const Book& book) {
    std::vector<const Text*> runs;
    const auto add = [&](const Nodes& nodes) {
        walk(nodes, [&](const Node& node) {
            if (node.is<Text>()) runs.push_back(node.as<Text>());
        });
    };
    each_passage(book, [&](const Passage& passage, Target self) {
        add(passage.title);
        add(passage.body);
        if (self.kind != Target::Kind::section) return;
        each_remark(book.sections[self.index], [&](const Remark& remark) { add(remark.inlines); });
    });
    return runs;
}

} // namespace tabook
