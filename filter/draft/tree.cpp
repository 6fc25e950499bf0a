#include "filter/draft/tree.hpp"

#include "filter/base/text.hpp"

namespace tabook::draft {
namespace {

void settle_into(Nodes& nodes, tabook::Nodes& out) {
    for (Node& node : nodes) {
        const auto add_text = [&](Text text) { push(out, {std::move(text), {}, node.place, node.editions}); };
        const auto add = [&]<class Kind>(Kind& kind) {
            if constexpr (std::is_same_v<Kind, Bracket>) {
                add_text(bracket_text(kind.opens, node.place));
            } else if constexpr (std::is_same_v<Kind, Brackets>) {
                add_text(bracket_text(true, node.place));
                settle_into(node.children, out);
                add_text(bracket_text(false, node.place));
            } else if constexpr (std::is_same_v<Kind, Braces>) {
                settle_into(node.children, out);
                add_text({cat('{', kind.text, '}')});
            } else if constexpr (!OneOf<Kind, RawHtml, Fence>) {
                push(out, {std::move(kind), settle(std::move(node.children)), node.place, node.editions});
            }
        };
        std::visit(add, node.kind);
    }
}

} // namespace

Nodes only(Node node) {
    Nodes nodes;
    nodes.push_back(std::move(node));
    return nodes;
}

Node draft_text(std::string text, Place place) { return {Text{std::move(text)}, {}, place}; }

Text bracket_text(bool opens, Place place) {
    if (place.length == 0) return {opens ? "[" : "]"};
    return opens ? written_text("[", place.part(0, 1)) : written_text("]", place.part(place.length - 1, 1));
}

Place place_of_text(const Nodes& inlines) {
    Place whole;
    walk(inlines, [&](const Node& node) {
        if (const Place own = node.is<Text>() ? node.as<Text>()->place() : Place{}; own.known())
            whole = whole.known() ? whole.through(own) : own;
    });
    return whole;
}

void trim_ends(Nodes& nodes) {
    constexpr std::string_view spaces = " \t\n";
    if (auto* last = nodes.empty() ? nullptr : nodes.back().as<Text>()) {
        *last = last->part(0, last->text.find_last_not_of(spaces) + 1);
        if (last->text.empty()) nodes.pop_back();
    }
    if (auto* first = nodes.empty() ? nullptr : nodes.front().as<Text>()) {
        *first = first->part(std::min(first->text.find_first_not_of(spaces), first->text.size()));
        if (first->text.empty()) nodes.erase(nodes.begin());
    }
}

void restrict_to(Editions editions, Nodes& nodes) {
    if (editions != Editions{}) walk(nodes, [&](Node& node) { node.editions = node.editions & editions; });
}

tabook::Nodes settle(Nodes nodes) {
    tabook::Nodes settled;
    settle_into(nodes, settled);
    return settled;
}

std::string plain_text(const Nodes& inlines) { return tabook::plain_text(settle(inlines)); }

std::string name_in(const Nodes& inlines) {
    const std::string text = plain_text(inlines);
    const std::string_view name = trim(text);
    return contains(name, " ") ? std::string(name) : replace_all(replace_all(name, "–", "--"), "—", "---");
}

} // namespace tabook::draft
