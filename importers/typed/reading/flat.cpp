#include "importers/typed/reading/flat.hpp"

#include "filter/base/text.hpp"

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

/// Whether any text from `start` to `end` is not bold. It moves `at` through the flat text as it looks.
bool find_unbold(const Nodes& inlines, std::size_t& at, std::size_t start, std::size_t end) {
    for (const Node& node : inlines) {
        const std::size_t from = at;
        if (node.is<Styled>() && node.as<Styled>()->style == Style::strong) {
            at += flat_text(node.children).size();
        } else if (wraps(node)) {
            if (find_unbold(node.children, at, start, end)) return true;
        } else {
            at += own_text(node).size();
            if (at > std::max(from, start) && from < end) return true;
        }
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

/// From each node in turn, until one has something to see. Returns whether one had.
bool trim_side(Nodes& inlines, bool front) {
    for (std::size_t i = 0; i < inlines.size(); ++i) {
        Node& node = inlines[front ? i : inlines.size() - 1 - i];
        if (node.is<LineBreak>()) node.kind = Text{};
        if (auto* text = node.as<Text>()) {
            const std::string_view kept = trim(text->text);
            const auto start = static_cast<std::size_t>(kept.data() - text->text.data());
            text->text = kept.empty() ? ""
                         : front      ? text->text.substr(start)
                                      : text->text.substr(0, start + kept.size());
        }
        if (wraps(node) ? trim_side(node.children, front) : !own_text(node).empty()) return true;
    }
    return false;
}

void drop_empty_text(Nodes& inlines) {
    for (Node& node : inlines) drop_empty_text(node.children);
    std::erase_if(inlines, [](const Node& node) { return node.is<Text>() && node.as<Text>()->text.empty(); });
}

} // namespace

std::string flat_text(const Nodes& inlines) {
    std::string text;
    for (const Node& node : inlines) text += wraps(node) ? flat_text(node.children) : own_text(node);
    return text;
}

bool is_bold(const Nodes& inlines, std::size_t start, std::size_t end) {
    std::size_t at = 0;
    return !find_unbold(inlines, at, start, end);
}

void replace_text(Nodes& inlines, std::vector<Substitution> replacements) {
    std::size_t at = 0;
    std::span<Substitution> left(replacements);
    replace_in(inlines, at, left);
}

std::vector<Nodes> split_at_marks(Nodes inlines, std::string_view mark) {
    std::vector<Nodes> pieces(1);
    for (Node& node : inlines) {
        if (node.is<Anchor>() && node.as<Anchor>()->name == mark) {
            pieces.emplace_back();
        } else if (!wraps(node)) {
            push(pieces.back(), std::move(node));
        } else {
            std::vector<Nodes> inner = split_at_marks(std::move(node.children), mark);
            for (std::size_t i = 0; i < inner.size(); ++i) {
                if (i > 0) pieces.emplace_back();
                if (!inner[i].empty()) pieces.back().push_back({node.kind, std::move(inner[i])});
            }
        }
    }
    return pieces;
}

void push_joined(Nodes& inlines, Node node) {
    const auto* last = inlines.empty() ? nullptr : inlines.back().as<Styled>();
    if (last == nullptr || !node.is<Styled>() || last->style != node.as<Styled>()->style)
        return push(inlines, std::move(node));
    for (Node& child : node.children) push_joined(inlines.back().children, std::move(child));
}

Nodes trimmed(Nodes inlines) {
    trim_side(inlines, true);
    trim_side(inlines, false);
    drop_empty_text(inlines);
    return inlines;
}

} // namespace tabook
