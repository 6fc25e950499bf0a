#include "formats/compose/worder.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/adventure_sheet.hpp"

#include <algorithm>

namespace tabook {

namespace {

/// In a verse or a block of scores, a line of the source is a line.
void split_lines(Nodes& nodes) {
    for (Node& node : std::exchange(nodes, {})) {
        split_lines(node.children);
        const auto* text = node.as<Text>();
        if (text == nullptr) {
            nodes.push_back(std::move(node));
            continue;
        }
        for (const std::string_view line : split(text->text, '\n')) {
            if (line.data() != text->text.data()) nodes.push_back({LineBreak{}});
            const auto from = static_cast<std::size_t>(line.data() - text->text.data());
            push(nodes, {text->part(from, line.size()), {}, node.place});
        }
    }
}

/// French sets a space within its quotation marks and before its tall stops, at which no line may end.
Text with_french_spaces(const Text& text) {
    std::string_view last;
    return text.changed([&](std::string_view character, std::string_view after) {
        const bool opened = std::exchange(last, character) == "«";
        const bool closes = after.starts_with("»") || after.substr(0, 1).find_first_of(";:!?") == 0;
        return std::string((character == " " || character == "\n") && (opened || closes) ? no_break_space : character);
    });
}

} // namespace

Worder::Worder(const Job& job, Edition edition, RiddleWords riddle)
    : job_(job), edition_(edition), riddle_(std::move(riddle)) {
    if (job.book.game) game_.emplace(job, edition, job.book.settings.proof && edition != Edition::site);
}

Worder Worder::for_author(const Job& job) {
    Worder worder(job, Edition::site);
    worder.everything_ = true;
    if (job.book.game) worder.game_.emplace(job, Edition::site, true);
    return worder;
}

Worder Worder::for_editor(const Job& job) {
    Worder worder(job, Edition::print);
    worder.everything_ = true;
    if (job.book.game) worder.game_.emplace(job, Edition::print, false);
    return worder;
}

Nodes Worder::word(const Nodes& nodes, Context context) const {
    Nodes out;
    out.reserve(nodes.size());
    for (const Node& node : nodes) {
        if (node.is<Unsafe>() && (everything_ || edition_ != Edition::site)) continue;
        if (!everything_ && !node.editions.has(edition_)) continue;
        const auto* rule = node.as<Rule>();
        const Context inner =
            rule != nullptr ? Context{context.section, &context.section->rules[rule->index]} : context;
        Nodes children = word(node.children, inner);
        const bool emptied = game_ ? std::ranges::all_of(children, is_blank<>) : children.empty();
        if (node.is_one_of<Paragraph, List, Table>() && emptied && !node.children.empty()) continue;
        if (is_div(node, "verse") || is_div(node, "stats")) split_lines(children);
        if (french_ && node.is<Text>())
            out.push_back({with_french_spaces(*node.as<Text>()), {}, node.place});
        else if (rule != nullptr)
            push_all(out, crossed(game_->rule(*inner.rule, rule->index, std::move(children))));
        else if (node.is<RiddleBlock>() && riddle_)
            push_all(out, riddle_());
        else if (game_ && marks_sheet_place(node)) {
            push_all(children, adventure_sheet(job_, edition_));
            push_all(out, std::move(children));
        } else if (shows_only_children(node))
            push_all(out, std::move(children));
        else if (node.is<Link>())
            push_all(out, link(node, std::move(children), context));
        else
            out.push_back({node.kind, std::move(children), node.place, everything_ ? node.editions : Editions{}});
    }
    return out;
}

bool Worder::shows_only_children(const Node& node) const {
    if (const auto* link = node.as<Link>()) {
        const Target::Kind kind = link->target.kind;
        if (link->form == Link::Form::number) return false;
        if (everything_) return kind != Target::Kind::section && kind != Target::Kind::outside;
        return !link->leads_in.has(edition_) || (kind == Target::Kind::asset && edition_ != Edition::site);
    }
    if (everything_) return false;
    const auto* div = node.as<Div>();
    return div != nullptr && node.editions != Editions{} && div->attributes.pairs.empty() &&
           std::ranges::all_of(div->attributes.classes, is_edition_class);
}

Nodes Worder::link(const Node& node, Nodes label, Context context) const {
    Link link = *node.as<Link>();
    if (link.crossing) {
        link.form = Link::Form::labelled;
        link.target.index = job_.book.sections.size() + *link.crossing;
    }
    const std::size_t target = link.target.index;
    if (link.form == Link::Form::number) {
        // In the author's words for a rule that leads there, it is the way.
        const auto leads_there = [&](const Clause& clause) {
            return clause.verb == Clause::Verb::go && clause.target == target;
        };
        if (context.rule != nullptr && std::ranges::any_of(context.rule->clauses, leads_there))
            return numeral_link(job_, target);
        return only({Numeral{label_of(job_, target)}, {}, node.place});
    }
    const bool has_terms = context.rule != nullptr && GameText::has_terms(*context.rule);
    if (link.is_choice() && label.empty()) {
        link.form = Link::Form::bare;
        label = numeral(job_, target);
    } else if (link.is_choice() && (edition_ != Edition::site || link.crossing) && !has_terms) {
        label = job_.wording.nodes("link", {{"label", std::move(label)}, {"number", numeral(job_, target)}});
    }
    Nodes worded = only({std::move(link), std::move(label), node.place});
    return context.rule != nullptr && context.rule->form == SectionRule::Form::choice ? worded
                                                                                      : crossed(std::move(worded));
}

Nodes Worder::crossed(Nodes nodes) const {
    auto* link = nodes.empty() ? nullptr : nodes[0].as<Link>();
    if (link == nullptr || !link->crossing) return nodes;
    link->url = edition_ == Edition::site && !everything_ ? address_of(job_.book.crossings[*link->crossing]) : "";
    link->target = {};
    link->crossing.reset();
    if (!link->url.empty()) return nodes;
    Nodes words = std::move(nodes[0].children);
    push_all(words, Nodes(nodes.begin() + 1, nodes.end()));
    return words;
}

std::string address_of(const Crossing& crossing) {
    return crossing.book->url.empty() ? "" : cat(crossing.book->url, "#e=", crossing.landing.mark);
}

std::string label_of(const Job& job, std::size_t section) {
    return job.book.settings.numbers ? cat(job.numbers[section]) : job.book.sections[section].name;
}

Nodes numeral(const Job& job, std::size_t section) {
    const Settings& settings = job.book.settings;
    const Crossing* crossing =
        section < job.book.sections.size() ? nullptr : &job.book.crossings[section - job.book.sections.size()];
    Nodes nodes;
    push(nodes, text_node(settings.before_number));
    push(nodes, crossing != nullptr ? text_node(crossing->landing.number) : Node{Numeral{label_of(job, section)}});
    push(nodes, text_node(settings.after_number));
    if (settings.strong_links) nodes = only({Styled{Style::strong}, std::move(nodes)});
    if (crossing == nullptr) return nodes;
    return job.wording.nodes("number-in-book", {{"number", std::move(nodes)},
                                                {"title", only(styled_text(Style::emphasis, crossing->book->title))}});
}

Nodes numeral_link(const Job& job, std::size_t section) {
    return only({Link{.form = Link::Form::bare, .target = {Target::Kind::section, section}}, numeral(job, section)});
}

} // namespace tabook
