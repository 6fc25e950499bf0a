#include "importers/twine/draft.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {

void Draft::add(Node inline_node) {
    Runs& runs = lines_.back().runs;
    auto* last = runs.empty() || runs.back().emphasis != emphasis ? nullptr : runs.back().node.as<Text>();
    if (const auto* text = inline_node.as<Text>(); text != nullptr && last != nullptr)
        last->text += text->text;
    else
        runs.push_back({std::move(inline_node), emphasis});
    // A comment or a rule must not be all that some emphasis holds, nor part a link from its rule.
    if (runs.back().node.is<Unsafe>()) runs.back().emphasis = runs.size() > 1 ? runs.end()[-2].emphasis : 0;
}

void Draft::add_rule(const std::string& rule, const std::string& words) {
    add_text(" ");
    add({Unsafe{cat(words.empty() ? "" : cat('[', words, ']'), '{', rule, '}')}});
    add_text(" ");
}

void Draft::add_block(Node block) {
    end_line();
    lines_.back().block = std::move(block);
    end_line();
}

void Draft::set_marker(Marker marker, int level) {
    std::tie(lines_.back().marker, lines_.back().level) = std::pair(marker, level);
}

void Draft::end_line(bool hard) {
    lines_.back().broken = hard;
    lines_.emplace_back();
}

void Draft::end_paragraph() {
    end_line();
    end_line();
}

bool Draft::Line::has_prose() const {
    return std::ranges::any_of(runs, [](const Run& run) { return !is_blank(run.node) && !run.node.is<Unsafe>(); });
}

bool Draft::Line::is_choice() const {
    return marker == Marker::none &&
           std::ranges::count_if(runs, [](const Run& run) { return run.node.is<Link>(); }) == 1 &&
           std::ranges::all_of(runs,
                               [](const Run& run) { return is_blank(run.node) || run.node.is_one_of<Link, Unsafe>(); });
}

Nodes Draft::blocks() && {
    // Lines that each hold one link and nothing else are a list of choices.
    std::vector<Marker> markers;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        const bool listed = lines_[i].is_choice() && ((i > 0 && lines_[i - 1].is_choice()) ||
                                                      (i + 1 < lines_.size() && lines_[i + 1].is_choice()));
        markers.push_back(listed ? Marker::bullet : lines_[i].marker);
    }
    Nodes out;
    bool follows = false;
    bool after_prose = false;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        const bool prose = lines_[i].has_prose();
        Nodes inlines = inlines_of(std::move(lines_[i].runs));
        const bool continues = follows && markers[i] == markers[i - 1];
        const bool both_prose = after_prose && prose;
        follows = !inlines.empty();
        after_prose = prose;
        if (lines_[i].block) out.push_back(std::move(*lines_[i].block));
        if (inlines.empty()) continue;
        if (markers[i] == Marker::heading) {
            out.push_back({Heading{std::min(lines_[i].level + 1, deepest_heading)}, std::move(inlines)});
        } else if (markers[i] == Marker::bullet || markers[i] == Marker::number) {
            if (!continues) out.push_back({List{markers[i] == Marker::number}});
            out.back().children.push_back({Item{}, only({Paragraph{true}, std::move(inlines)})});
        } else {
            if (!continues)
                out.push_back(markers[i] == Marker::quote ? Node{Quote{}, only({Paragraph{}})} : Node{Paragraph{}});
            Nodes& text = markers[i] == Marker::quote ? out.back().children[0].children : out.back().children;
            if (continues)
                push(text, both_prose && (hard_breaks_ || lines_[i - 1].broken) ? Node{LineBreak{}} : text_node("\n"));
            push_all(text, std::move(inlines));
        }
    }
    return out;
}

} // namespace tabook
