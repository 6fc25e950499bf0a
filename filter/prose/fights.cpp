#include "filter/prose/fights.hpp"

#include "filter/game/tokens.hpp"
#include "filter/prose/wrapping.hpp"

namespace tabook::prose {
namespace {

using enum Role;
using Kind = Condition::Kind;

bool opens_block(const Word& word, Words section) {
    return &word == section.data() || (&word)[-1].line->block != word.line->block;
}

bool closes_block(const Word& word, Words section) {
    return &word == &section.back() || (&word)[1].line->block != word.line->block;
}

/// With the spaces and line ends before it, or else after it.
Place with_space(Place place, bool before, bool after, const Sources& sources) {
    const std::string_view text = sources[place.file].text();
    const std::size_t start = before ? text.find_last_not_of(" \n\\", place.offset - 1) + 1 : place.offset;
    const std::size_t end = after ? std::min(text.find_first_not_of(" \n\\", place.end()), text.size()) : place.end();
    return Place{place.file}.part(start, end - start);
}

/// Puts blocks in the place of some words, and cuts the paragraphs that hold more than those.
std::optional<Replacement> in_place_of(Words words, const std::string& blocks, Words section, const Sources& sources) {
    const Node& first = *words.front().line->block;
    const Node& last = *words.back().line->block;
    const bool opens = opens_block(words.front(), section);
    const bool closes = closes_block(words.back(), section);
    if ((!opens && !first.is<Paragraph>()) || (!closes && !last.is<Paragraph>())) return {};
    const Place inner = opens && closes ? first.place : whole_place(words, sources);
    if (!inner.known() || !sources[inner.file].has_lines()) return {};
    const Place place =
        with_space((opens ? first.place : inner).through(closes ? last.place : inner), !opens, !closes, sources);
    if (contains(sources.text_at(place), "<!--") || contains(sources.text_at(place), ":::")) return {};
    return Replacement{place, cat(opens ? "" : "\n\n", blocks, closes ? "" : "\n\n")};
}

std::optional<std::string> lines_of(const StatBlock& block, const Game& game) {
    std::string lines;
    for (const StatBlock::Foe& foe : block.foes) {
        if (foe.name.empty() || foe.name.find_first_of("[]{}*_`<\\|") != npos) return {};
        std::vector<std::string> scores;
        for (const auto& [variable, value] : foe.scores)
            scores.push_back(cat(draft::without_foe_prefix(game.variable(variable).key), '=', value));
        append(lines, '[', foe.name, "]{", join(scores, " "), "}\n");
    }
    return lines;
}

/// Cuts the sentence out, and gives it with its rule.
std::optional<std::string> take_flight(Words sentence, Words section, Edit& edit, const Sources& sources) {
    const Place place = whole_place(sentence, sources);
    if (!place.known() || !sentence[0].line->block->is<Paragraph>()) return {};
    std::string text(sources.text_at(place));
    if (const Word* rounds = first_of(sentence, number)) {
        const auto rule = ruled(*first_of(sentence, link), cat("if round > ", rounds->value), sources);
        if (!rule) return {};
        text.insert(rule->at(0).place.offset - place.offset, rule->at(0).text);
    }
    const bool opens = opens_block(sentence.front(), section);
    const bool closes = closes_block(sentence.back(), section);
    edit.push_back({with_space(place, !opens, opens && !closes, sources), ""});
    return text;
}

/// Whether a branch after the foes leads out of the fight before its end, or to a reader who has lost it.
bool breaks_off(const Branch& branch, std::span<const Branch> after_foes) {
    const auto won = std::ranges::find_if(after_foes, &Branch::is_won);
    const bool is_before_win = won != after_foes.end() && &branch < &*won;
    return branch.leads_on() && !branch.is_won() && (is_before_win || has(branch.all(), round, flee, lose, foe_score));
}

/// As where a die picks the foe from a table.
bool may_be_alternative(std::span<const Branch> branches, std::size_t at) {

    const Branch* last = nullptr;
    for (const Branch& branch : branches) {
        if (branch.fight != nullptr && last != nullptr && std::ranges::none_of(last, &branch, &Branch::is_won))
            return true;
        if (branch.fight != nullptr) last = &branch;
    }
    for (std::size_t before = 0; before < at; ++before)
        if (const Branch& branch = branches[before];
            branch.thrown && !branch.thrown->is_test && !branch.thrown->written &&
            !has(branch.sentence, round, hedge, that_many) && std::ranges::count(branches, before, &Branch::root) == 0)
            return true;
    return false;
}

} // namespace

bool is_flight(Words sentence) {
    const Word* rounds = first_of(sentence, round);
    const bool counted = rounds != nullptr && count(sentence, number) == 1 && first_of(sentence, number) < rounds &&
                         rounds - first_of(sentence, number) <= 2 && has(sentence, after);
    return has(sentence, flee) && has(sentence, may, wish) && count(sentence, link) == 1 &&
           !has(sentence, win, alive, no, score, rule, test, die) && (counted || !has(sentence, round, number));
}

std::optional<Fix> as_fight(std::span<const Branch> branches, std::size_t at, const Game& game,
                            const Sources& sources) {
    const StatBlock& block = *branches[at].fight;
    const Words section(branches.front().sentence.data(), &branches.back().sentence.back() + 1);
    auto lines = lines_of(block, game);
    if (!lines) return {};
    const bool at_once = block.foes.size() > 1 && has(section, together) && !has(section, singly);
    Fix fix{"make it a fight",
            {},
            branches[at].condition.kind == Kind::always && !may_be_alternative(branches, at) &&
                (!at_once || game.target != rules::none) && (block.foes.size() > 1 || !has(section, singly))};
    const Word* moved = nullptr;
    for (const Branch& branch : branches.subspan(at + 1)) {
        if (branch.fight != nullptr) break;
        if (branch.sentence.data() == moved) continue;
        const auto flight =
            is_flight(branch.sentence) ? take_flight(branch.sentence, section, fix.edit, sources) : std::nullopt;
        if (flight) {
            append(*lines, '\n', *flight, '\n');
            moved = branch.sentence.data();
            fix.title = "make it a fight, with the way to flee inside";
        } else if (breaks_off(branch, branches.subspan(at + 1))) {
            fix.sure = false;
        }
    }
    auto fight = in_place_of(block.words, cat(at_once ? "::: {.fight .together}\n" : "::: fight\n", *lines, ":::"),
                             section, sources);
    if (!fight || std::ranges::any_of(fix.edit, [&](const Replacement& cut) { return clash(cut, *fight); })) return {};
    fix.edit.insert(fix.edit.begin(), std::move(*fight));
    return fix;
}

} // namespace tabook::prose
