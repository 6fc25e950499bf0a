#include "importers/twine/draft.hpp"

#include "filter/base/text.hpp"
#include "importers/imported.hpp"

#include <algorithm>

namespace tabook::twine {
namespace {

bool is_comment(const Run& run) { return run.node.is<Unsafe>() && run.node.as<Unsafe>()->html.starts_with("<!--"); }

bool is_unseen(const Run& run) { return is_blank(run.node) || is_comment(run); }

/// Blanks and comments have the emphasis that is on both their sides, so that they are never all that it holds.
void even_out_emphasis(Runs& runs) {
    Emphasis before = 0;
    for (auto run = runs.begin(); run != runs.end();) {
        const auto next = std::find_if_not(run, runs.end(), is_unseen);
        const Emphasis after = next == runs.end() ? 0 : next->emphasis;
        for (; run != next; ++run) run->emphasis = before & after;
        before = after;
        if (run != runs.end()) ++run;
    }
}

/// Comments are cut out before a book is read, and what then meets must not become markup.
void make_comments_harmless(Runs& runs) {
    const auto first = std::ranges::find_if_not(runs, is_unseen);
    if (const auto* text = first == runs.end() ? nullptr : first->node.as<Text>();
        text != nullptr && !is_alpha(text->text[text->text.find_first_not_of(" \t\n\r")]))
        std::rotate(runs.begin(), first, runs.end());
    for (std::size_t i = 1; i < runs.size(); ++i)
        if (auto* text = runs[i - 1].node.as<Text>();
            text != nullptr && text->text.ends_with('!') && is_comment(runs[i]))
            text->text += ' ';
}

/// Braces at a heading's end would be its attributes, so its rules follow it. A choice must stay with its rule, though.
void add_heading(int level, Nodes inlines, Nodes& blocks) {
    const auto is_rule = [](const Node& node) { return node.is<Unsafe>() && node.as<Unsafe>()->html.ends_with('}'); };
    if (std::ranges::any_of(inlines, is_rule) && std::ranges::any_of(inlines, &Node::is<Link>))
        return blocks.push_back({Paragraph{}, std::move(inlines)});
    Nodes title;
    Nodes rules;
    for (Node& node : inlines) {
        if (is_rule(node) && !rules.empty()) rules.push_back(text_node(" "));
        Nodes& line = is_rule(node) ? rules : title;
        push(line, std::move(node));
    }
    blocks.push_back({Heading{std::min(level + 1, deepest_heading)}, std::move(title)});
    if (!rules.empty()) blocks.push_back({Paragraph{}, std::move(rules)});
}

Node list_item(Nodes inlines) { return {Item{}, only({Paragraph{true}, std::move(inlines)})}; }

} // namespace

void Draft::add(Node inline_node, Emphasis emphasis) {
    Line& line = lines_.back();
    line.has_prose = line.has_prose || (!is_blank(inline_node) && !inline_node.is<Unsafe>());

    line.runs.push_back({std::move(inline_node), emphasis});
}

void Draft::add_echo(Nodes inlines) {
    for (Node& node : inlines) lines_.back().runs.push_back({std::move(node)});
}

void Draft::add_rule(const std::string& rule, std::optional<std::string> words) {
    add_text(" ");
    add({Unsafe{cat(words ? cat('[', *words, ']') : "", '{', rule, '}')}});
    add_text(" ");
}

void Draft::add_block(Node block) {
    end_line();
    lines_.back().block = std::move(block);
    end_line();
}

void Draft::set_marker(Marker marker, int level) {
    if (lines_.back().marker != Marker::none || !std::ranges::all_of(lines_.back().runs, is_unseen)) end_line();
    std::tie(lines_.back().marker, lines_.back().level) = std::pair(marker, level);
}

void Draft::begin_cell() {
    add_text(" ");
    lines_.back().cells.push_back(lines_.back().runs.size());
}

void Draft::end_line(bool hard) {
    lines_.back().broken = hard;
    lines_.emplace_back();
}

std::string Draft::last_words() const {
    const Runs& runs = lines_.back().runs;
    return runs.empty() || !runs.back().node.is<Text>() ? "" : runs.back().node.as<Text>()->text;
}

bool Draft::Line::is_choice() const {
    return marker == Marker::none &&
           std::ranges::count_if(runs, [](const Run& run) { return run.node.is<Link>(); }) == 1 &&
           std::ranges::all_of(runs,
                               [](const Run& run) { return is_blank(run.node) || run.node.is_one_of<Link, Unsafe>(); });
}

Nodes Draft::Line::take_inlines() {
    if (!has_prose) std::erase_if(runs, [](const Run& run) { return !is_blank(run.node) && !run.node.is<Unsafe>(); });
    make_comments_harmless(runs);
    even_out_emphasis(runs);
    return inlines_of(std::move(runs));
}

Node Draft::Line::take_row() {
    Node row{Row{}};
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const auto at = [&](std::size_t index) { return runs.begin() + static_cast<std::ptrdiff_t>(index); };
        Runs own(at(i == 0 ? 0 : cells[i]), i + 1 < cells.size() ? at(cells[i + 1]) : runs.end());
        even_out_emphasis(own);
        row.children.push_back({Cell{}, only({Paragraph{true}, inlines_of(std::move(own))})});
    }
    return row;
}

Nodes Draft::blocks() && {
    // Lines that each hold one link and nothing else are a list of choices.
    std::vector<Marker> markers;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        const Line& line = lines_[i];
        const bool listed = line.is_choice() && ((i > 0 && lines_[i - 1].is_choice()) ||
                                                 (i + 1 < lines_.size() && lines_[i + 1].is_choice()));
        const bool empty = line.marker == Marker::row ? line.cells.empty() : !line.has_prose;
        markers.push_back(listed ? Marker::bullet : empty ? Marker::none : line.marker);
    }
    Nodes out;
    Nodes rows;
    bool follows = false;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        if (markers[i] == Marker::row) {
            rows.push_back(lines_[i].take_row());
            if (i + 1 == lines_.size() || markers[i + 1] != Marker::row)
                out.push_back(table_of(std::exchange(rows, {})));
            continue;
        }
        Nodes inlines = lines_[i].take_inlines();
        const bool continues = follows && markers[i] == markers[i - 1];
        follows = !inlines.empty();
        if (lines_[i].block) out.push_back(std::move(*lines_[i].block));
        if (inlines.empty()) continue;
        if (markers[i] == Marker::heading) {
            add_heading(lines_[i].level, std::move(inlines), out);
        } else if (markers[i] == Marker::bullet || markers[i] == Marker::number) {
            // Markdown makes one list of items that only blank lines part.
            const List* last = out.empty() ? nullptr : out.back().as<List>();
            const bool ordered = markers[i] == Marker::number;
            const bool joins = last != nullptr && last->ordered == ordered;
            if (last != nullptr && !joins) out.push_back({Paragraph{}, only(comment_node("another list"))});
            if (!joins) out.push_back({List{ordered}});
            out.back().children.push_back(list_item(std::move(inlines)));
        } else {
            if (!continues)
                out.push_back(markers[i] == Marker::quote ? Node{Quote{}, only({Paragraph{}})} : Node{Paragraph{}});
            Nodes& text = markers[i] == Marker::quote ? out.back().children[0].children : out.back().children;
            const bool both_prose = continues && lines_[i - 1].has_prose && lines_[i].has_prose;
            if (continues) push(text, both_prose && lines_[i - 1].broken ? Node{LineBreak{}} : text_node("\n"));
            push_all(text, std::move(inlines));
        }
    }
    return out;
}

} // namespace tabook::twine
