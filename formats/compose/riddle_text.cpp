#include "formats/compose/riddle_text.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/model/graph.hpp"
#include "shuffler/random.hpp"

#include <algorithm>

namespace tabook {
namespace {

Nodes strong(std::string words) { return only(styled_text(Style::strong, std::move(words))); }

/// A letter as a reader looks for it in a table. ß has no capital of one letter.
std::string capital(char32_t letter) {
    const std::string upper = upper_case(utf8(letter));
    return code_points(upper).size() == 1 ? upper : utf8(letter);
}

} // namespace

RiddleText::RiddleText(const Job& job, Edition edition)
    : job_(job), edition_(edition), plan_(plan_riddles(job, edition)) {
    // All first hints come first, each round in an order of its own, so that a riddle's hints lie apart.
    std::vector<std::vector<Hint>> rounds;
    for (const PaperRiddle& riddle : plan_.riddles) {
        references_[riddle.section].riddle = &riddle;
        if (!riddle.constant) solutions_.push_back(riddle.section);
        const std::size_t count = riddle_in(job.book.sections[riddle.section], edition_)->hints.size();
        rounds.resize(std::max(rounds.size(), count));
        for (std::size_t hint = 0; hint < count; ++hint) rounds[hint].push_back({riddle.section, hint});
    }
    Random random(1);
    for (auto& round : rounds) {
        random.shuffle(round);
        if (!hints_.empty() && hints_.back().section == round.front().section) std::swap(round.front(), round.back());
        hints_.insert(hints_.end(), round.begin(), round.end());
    }
    random.shuffle(solutions_);
    for (std::size_t i = 0; i < hints_.size(); ++i) references_[hints_[i].section].hints.push_back(i);
    for (std::size_t i = 0; i < solutions_.size(); ++i) references_[solutions_[i]].solution = i;
}

Target RiddleText::target(Appendix appendix, std::size_t entry) const {
    const std::size_t anchor = entry + 1 + (appendix == solutions ? hints_.size() : 0);
    if (edition_ == Edition::epub) return {Target::Kind::appendix, first_entry + anchor - 1};
    return {Target::Kind::appendix, appendix, job_.book.anchors + static_cast<int>(anchor)};
}

Nodes RiddleText::reference(Appendix appendix, std::size_t entry) const {
    const std::string label =
        job_.wording.fill(appendix == hints ? "hint-number" : "solution-number", {{"number", cat(entry + 1)}});
    return only({Link{.target = target(appendix, entry)}, only_text(replace_all(label, " ", no_break_space))});
}

Nodes RiddleText::instruction(const PaperRiddle& riddle) const {
    const Wording& say = job_.wording;
    if (!riddle.constant)
        return say.nodes("riddle-solution",
                         {{"solution", reference(solutions, references_.at(riddle.section).solution)}});
    const std::u32string alphabet = say.alphabet();
    const std::string letters =
        cat(capital(alphabet.front()), "=1\u00a0…\u00a0", capital(alphabet.back()), '=', alphabet.size());
    const long long constant = *riddle.constant;
    const std::string_view step = constant > 0 ? "add" : constant < 0 ? "subtract" : "sum";
    Nodes nodes = say.nodes(cat(riddle.numeric ? "riddle-number-" : "riddle-", step),
                            {{"letters", only_text(letters)}, {"amount", only_text(cat(std::abs(constant)))}});
    if (riddle.twice == Twice::first) push_spaced(nodes, say.nodes("riddle-first-twice"));
    if (riddle.twice == Twice::last) push_spaced(nodes, say.nodes("riddle-last-twice"));
    if (riddle.twice == Twice::last_two) push_spaced(nodes, say.nodes("riddle-last-two-twice"));
    if (riddle.wraps) push_spaced(nodes, say.nodes("riddle-wrap", {{"top", only_text(cat(plan_.top))}}));
    if (edition_ == Edition::epub)
        push_spaced(nodes, only({Link{.target = {Target::Kind::appendix, number_index}}, say.nodes("riddle-index")}));
    return nodes;
}

Node RiddleText::block(std::size_t section) const {
    const References& references = references_.at(section);
    const Place place = riddle_in(job_.book.sections[section], edition_)->place;
    Nodes blocks = only({Paragraph{}, instruction(*references.riddle), place});
    Nodes list;
    for (const std::size_t hint : references.hints) push_spaced(list, reference(hints, hint), ", ");
    if (!list.empty())
        blocks.push_back({Paragraph{}, job_.wording.nodes("riddle-hints", {{"hints", std::move(list)}}), place});
    return div_of("riddle", std::move(blocks));
}

Nodes RiddleText::marks(std::size_t section) const {
    Nodes nodes;
    for (const Mark& mark : plan_.marks[section]) {
        const Wording::Slots slots{{"from", only_text(cat(job_.numbers[mark.from]))},
                                   {"number", numeral_link(job_, mark.to)}};
        push_spaced(nodes, job_.wording.nodes(mark.to == section ? "mark" : "mark-forward", slots), " · ");
    }
    return nodes;
}

Node RiddleText::letter_table() const {
    const std::u32string alphabet = job_.wording.alphabet();
    const std::size_t rows = (alphabet.size() + 12) / 13;
    const std::size_t columns = (alphabet.size() + rows - 1) / rows;
    Node table{Table{std::vector(columns, Align::centre)}};
    for (std::size_t first = 0; first < alphabet.size(); first += columns) {
        Node& row = table.children.emplace_back(Node{Row{}});
        for (std::size_t i = first; i < first + columns; ++i) {
            Nodes cell = i < alphabet.size() ? strong(capital(alphabet[i])) : Nodes{};
            if (i < alphabet.size()) push_all(cell, {{LineBreak{}}, text_node(cat(i + 1))});
            row.children.push_back({Cell{}, only({Paragraph{true}, std::move(cell)})});
        }
    }
    return div_of("letters", only(std::move(table)));
}

Chapter RiddleText::appendix(Appendix which, std::string_view title, Nodes body) const {
    return {.self = {Target::Kind::appendix, which}, .title = job_.wording.nodes(title), .body = std::move(body)};
}

void RiddleText::add_rules(std::vector<Chapter>& chapters) const {
    if (solutions_.size() == plan_.riddles.size()) return;
    const Wording& say = job_.wording;
    const Wording::Slots marks{{"mark", only_text(say.fill("mark", {{"from", "…"}}))}};
    Nodes body;
    if (std::ranges::any_of(plan_.riddles,
                            [](const PaperRiddle& riddle) { return riddle.constant && !riddle.numeric; }))
        body = {{Paragraph{}, say.nodes("rules-sum")}, letter_table()};
    body.push_back({Paragraph{}, say.nodes("rules-mark", marks)});
    chapters.push_back(appendix(riddle_rules, "rules-title", std::move(body)));
}

Nodes RiddleText::solution(std::size_t section) const {
    const Wording& say = job_.wording;
    const Quotes quotes = say.quotes();
    Nodes nodes;
    for (const Answer& answer : riddle_in(job_.book.sections[section], edition_)->answers) {
        if (answer.reply) continue;
        Nodes spellings;
        for (const Spelling& spelling : answer.spellings)
            push_spaced(spellings, only_text(quotes[0] + spelling.text + quotes[1]), " / ");
        push_spaced(nodes, say.nodes("solution-right", {{"answer", std::move(spellings)},
                                                        {"number", numeral_link(job_, answer.target)}}));
    }
    push_spaced(nodes, say.nodes("solution-wrong",
                                 {{"number", (edition_ == Edition::epub ? numeral_link : numeral)(job_, section)}}));
    return nodes;
}

void RiddleText::add_entries(Appendix which, Nodes paragraphs, std::vector<Chapter>& chapters) const {
    for (std::size_t i = 0; i < paragraphs.size(); ++i) {
        Nodes label = std::move(reference(which, i)[0].children);
        // A screen would show the entries beside the one that was asked for.
        if (edition_ == Edition::epub) {
            chapters.push_back(
                {.self = target(which, i), .title = std::move(label), .body = only(std::move(paragraphs[i]))});
            continue;
        }
        Nodes nodes{{Anchor{{}, target(which, i).anchor}}, {Styled{Style::strong}, std::move(label)}};
        push_spaced(nodes, std::move(paragraphs[i].children), "\u2002");
        paragraphs[i].children = std::move(nodes);
    }
    if (edition_ != Edition::epub && !paragraphs.empty())
        chapters.push_back(appendix(which, which == hints ? "hints-title" : "solutions-title",
                                    only(div_of("entries", std::move(paragraphs)))));
}

Node RiddleText::index_of_numbers() const {
    Nodes links;
    for (const std::size_t section : reading_order(job_.numbers)) push_spaced(links, numeral_link(job_, section));
    return div_of("numbers", only({Paragraph{}, std::move(links)}));
}

void RiddleText::add_appendices(std::vector<Chapter>& chapters) const {
    Nodes paragraphs;
    for (const Hint& entry : hints_) {
        const Riddle& riddle = *riddle_in(job_.book.sections[entry.section], edition_);
        Nodes words = Worder(job_, edition_)(riddle.hints[entry.hint].inlines);
        if (edition_ == Edition::epub) {
            words.push_back({LineBreak{}});
            push_all(words, job_.wording.nodes("hint-back", {{"number", numeral_link(job_, entry.section)}}));
        }
        paragraphs.push_back({Paragraph{}, std::move(words), riddle.place});
    }
    add_entries(hints, std::exchange(paragraphs, {}), chapters);
    for (const std::size_t section : solutions_)
        paragraphs.push_back({Paragraph{}, solution(section), riddle_in(job_.book.sections[section], edition_)->place});
    add_entries(solutions, std::move(paragraphs), chapters);
    if (edition_ == Edition::epub && (solutions_.size() < plan_.riddles.size() || has_secret_ways(job_.book)))
        chapters.push_back(appendix(number_index, "numbers-title", only(index_of_numbers())));
}

} // namespace tabook
