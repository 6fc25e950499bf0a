#include "importers/typed/finding/lines.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/model/turn_phrases.hpp"
#include "importers/typed/reading/flat.hpp"

#include <algorithm>
#include <span>

namespace tabook {
namespace {

constexpr std::string_view cut_mark = "\n";

bool is_box(const Node& node) { return node.is_one_of<Quote, Div, Table, Row, Cell>(); }

bool is_lone_number(const Node& node) { return number_in_heading(flat_text(node.children)) != 0; }

bool holds_sections(const Node& box) {
    const bool roomy = box.is<Div>() || box.children.size() > 2;
    return std::ranges::any_of(box.children, [&](const Node& child) {
        if (is_box(child)) return holds_sections(child);
        const std::string text = flat_text(child.children);
        if (child.is<Heading>()) return !box.is<Cell>() || number_in_heading(text) != 0;
        return child.is<Paragraph>() && roomy && number_in_heading(text.substr(0, text.find('\n'))) != 0;
    });
}

void unbox(TypedBlock block, bool all, TypedBlocks& out) {
    if (!is_box(block.node) || !(all || block.node.is_one_of<Row, Cell>() || holds_sections(block.node)))
        return out.push_back(std::move(block));
    if (block.mark || !block.page.empty()) out.push_back({{Paragraph{}}, block.mark, block.page});
    for (Node& child : block.node.children) {
        if (child.is<Paragraph>()) child.kind = Paragraph{};
        unbox({std::move(child)}, all, out);
    }
}

bool has_mark(const Nodes& inlines, std::string_view mark) {
    return std::ranges::any_of(
        inlines, [&](const Node& node) { return is_mark_of(node, mark) || has_mark(node.children, mark); });
}

/// Each keeps the break at its end.
std::vector<Nodes> lines_of(Nodes inlines) {
    const std::string text = flat_text(inlines);
    std::vector<Substitution> cuts;
    for (std::size_t at = text.find('\n'); at != npos && at + 1 < text.size(); at = text.find('\n', at + 1))
        if (text[at + 1] != object_mark && text[at + 1] != '\n')
            cuts.push_back({at + 1, at + 1, only({Anchor{std::string(cut_mark)}})});
    walk(inlines, [](Node& node) {
        if (is_mark_of(node, page_mark)) node.kind = Anchor{std::string(cut_mark)};
    });
    if (!cuts.empty()) replace_text(inlines, std::move(cuts));
    return split_at_marks(std::move(inlines), cut_mark);
}

/// The cells between a line's tabs. Several tabs in a row are one.
std::vector<Nodes> cells_of(const TypedBlock& block) {
    if (!block.node.is<Paragraph>() || block.mark || !has_mark(block.node.children, tab_mark)) return {};
    std::vector<Nodes> cells;
    Nodes unseen;
    for (Nodes& piece : split_at_marks(block.node.children, tab_mark)) {
        if (std::ranges::any_of(piece, is_visible))
            cells.push_back(trimmed(std::move(piece)));
        else
            push_all(unseen, all_but_words(piece));
    }
    if (!cells.empty()) push_all(cells.back(), std::move(unseen));
    return cells;
}

bool has_digit(const Nodes& cell) { return std::ranges::any_of(flat_text(cell), is_digit); }
bool has_letter(const Nodes& cell) { return std::ranges::any_of(code_points(flat_text(cell)), is_letter); }

/// Choices and typed lists have tabs too.
bool may_be_row(const std::vector<Nodes>& cells) {
    constexpr std::size_t longest = 60;
    if (cells.size() < 2 || cells.size() > limits::table_columns) return false;
    const std::string first = flat_text(cells[0]);
    const std::string last = flat_text(cells.back());
    const std::size_t number = last.find_last_not_of("0123456789.") + 1;
    return !(cells.size() == 2 && letters_of(first).size() < 3 &&
             (letters_of(first).empty() || !is_alnum(first.back()))) &&
           !turn_before(last.substr(0, number)) && !contains(last, {&object_mark, 1}) &&
           std::ranges::all_of(cells, [&](const Nodes& cell) { return flat_text(cell).size() <= longest; });
}

/// How many of the lines make a table: its head has no numbers, or all that stands after its first column is one.
std::size_t table_length(std::span<const std::vector<Nodes>> lines) {
    if (lines.size() < 2 || !may_be_row(lines[0])) return 0;
    const std::size_t columns = lines[1].size();
    const auto all_numbers = [](const std::vector<Nodes>& cells) {
        return std::none_of(cells.begin() + 1, cells.end(), has_letter);
    };
    const bool headed = std::ranges::none_of(lines[0], has_digit);
    if (lines[0].size() != columns && !(headed && lines[0].size() + 1 == columns)) return 0;
    if (!headed && (columns < 3 || !all_numbers(lines[0]))) return 0;
    std::size_t length = 1;
    while (length < lines.size() && lines[length].size() == columns && may_be_row(lines[length])) ++length;
    return length > 1 ? length : 0;
}

Node table_of_lines(std::span<std::vector<Nodes>> lines) {
    Nodes rows;
    for (std::vector<Nodes>& cells : lines) {
        Node& row = rows.emplace_back(Node{Row{}});
        if (cells.size() < lines.back().size()) row.children.push_back({Cell{}});
        for (Nodes& cell : cells) row.children.push_back({Cell{}, only({Paragraph{true}, std::move(cell)})});
    }
    return table_of(std::move(rows));
}

} // namespace

TypedBlocks unboxed(TypedBlocks blocks, bool all) {
    TypedBlocks out;
    for (TypedBlock& block : blocks) unbox(std::move(block), all, out);
    return out;
}

TypedBlocks with_lines_apart(TypedBlocks blocks) {
    TypedBlocks out;
    for (TypedBlock& block : blocks) {
        // A number that heads a section may be a link to itself, or to a list of them.
        if (Nodes& inlines = block.node.children; block.node.is<Heading>())
            for (Node& node : std::exchange(inlines, {}))
                push_all(inlines, node.is<Link>() && is_lone_number(node) && flat_text(inlines).empty()
                                      ? std::move(node.children)
                                      : only(std::move(node)));
        if (!block.node.is<Paragraph>() || block.node.children.empty()) {
            out.push_back(std::move(block));
            continue;
        }
        std::vector<Nodes> lines = lines_of(std::move(block.node.children));
        for (std::size_t i = 0; i < lines.size(); ++i)
            out.push_back({{block.node.kind, std::move(lines[i])},
                           i == 0 ? block.mark : std::nullopt,
                           i == 0 ? block.page : "",
                           i > 0});
    }
    return out;
}

TypedBlocks with_lines_together(TypedBlocks blocks) {
    std::vector<std::vector<Nodes>> cells;
    std::ranges::transform(blocks, std::back_inserter(cells), cells_of);
    TypedBlocks out;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        if (const std::size_t length = table_length(std::span(cells).subspan(i)); length > 0) {
            out.push_back({table_of_lines(std::span(cells).subspan(i, length))});
            i += length - 1;
        } else if (blocks[i].continues && !out.empty() && out.back().node.is<Paragraph>() &&
                   blocks[i].node.is<Paragraph>()) {
            for (Node& node : blocks[i].node.children) push_joined(out.back().node.children, std::move(node));
        } else {
            out.push_back(std::move(blocks[i]));
        }
    }
    return out;
}

} // namespace tabook
