#include "importers/typed/flat.hpp"

#include <algorithm>
#include <span>

namespace tabook {
namespace {

std::string own_text(const Node& node) {
    if (const auto* text = node.as<Text>()) return text->text;
    return node.is<LineBreak>()                                ? "\n"
           : node.is_one_of<Anchor, Unsafe, Styled, Element>() ? ""
                                                               : std::string(1, object_mark);
}

bool wraps(const Node& node) { return node.is_one_of<Styled, Element>(); }

bool has_light(const Nodes& inlines, std::size_t& at, std::size_t start, std::size_t end) {
    for (const Node& node : inlines) {
        const std::size_t from = at;
        if (node.is<Styled>() && node.as<Styled>()->style == Style::strong)
            at += flat_text(node.children).size();
        else if (wraps(node) ? has_light(node.children, at, start, end)
                             : (at += own_text(node).size()) > std::max(from, start) && from < end)
            return true;
        if (at >= end) break;
    }
    return false;
}

void replace_in(Nodes& inlines, std::size_t& at, std::span<Substitution>& left) {
    for (Node& node : std::exchange(inlines, {})) {
        const std::string own = own_text(node);
        const std::size_t start = std::exchange(at, at + own.size());
        if (wraps(node)) replace_in(node.children, at, left);
        const auto is_number_or_blank = [](const Node& child) {
            return is_blank(child) || (child.is<Link>() && child.children.empty());
        };
        if (wraps(node) && std::ranges::all_of(node.children, is_number_or_blank)) {
            push_all(inlines, std::move(node.children));
            continue;
        }
        if (own.empty() || left.empty() || left[0].start >= at) {
            push(inlines, std::move(node));
            continue;
        }
        std::size_t kept = start;
        for (; !left.empty() && left[0].start < at; left = left.subspan(1)) {
            if (left[0].start > kept) push(inlines, text_node(own.substr(kept - start, left[0].start - kept)));
            push_all(inlines, std::exchange(left[0].nodes, {}));
            kept = std::min(left[0].end, at);
            if (left[0].end > at) break;
        }
        push(inlines, text_node(own.substr(kept - start)));
    }
}

} // namespace

std::string flat_text(const Nodes& inlines) {
    std::string text;
    for (const Node& node : inlines) text += wraps(node) ? flat_text(node.children) : own_text(node);
    return text;
}

bool is_bold(const Nodes& inlines, std::size_t start, std::size_t end) {
    std::size_t at = 0;
    return !has_light(inlines, at, start, end);
}

void replace_text(Nodes& inlines, std::vector<Substitution> replacements) {
    std::size_t at = 0;
    std::span<Substitution> left(replacements);
    replace_in(inlines, at, left);
}

} // namespace tabook
