#include "filter/resolve/forms.hpp"

#include "filter/settings/values.hpp"

#include <algorithm>

namespace tabook::draft {

bool read_form(Node& node, bool has_rules, Diagnostics& diagnostics) {
    auto* div = node.as<Div>();
    if (div != nullptr && div->attributes.has_class("plain"))
        walk(node.children, [](Node& inner) {
            if (auto* table = inner.as<Table>()) table->form = false;
        });
    if (div == nullptr || !div->attributes.has_class("sheet")) return false;
    double row_height = 26;
    try {
        if (const std::string* given = find_value(div->attributes.pairs, "row-height"))
            row_height = values::length(*given, 8, 500);
    } catch (const BadValue&) {
        diagnostics.add(Problem::bad_attribute, node.place, "row-height must be a length from 8pt to 500pt",
                        "write it as in row-height=12mm");
    }
    std::erase_if(div->attributes.pairs, [](const auto& pair) { return pair.first == "row-height"; });
    walk(node.children, [&](Node& inner) {
        if (auto* table = inner.as<Table>()) *table = {table->columns, true, row_height};
    });
    // The author's own sheet is for paper: the site keeps one itself.
    if (has_rules && div->attributes.has_class("own")) {
        node.editions = node.editions - Edition::site;
        return false;
    }
    return !std::ranges::all_of(node.children, &Node::is<Anchor>);
}

} // namespace tabook::draft
