#include "importers/typed/finding/openings.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/model/heading_names.hpp"
#include "filter/model/turn_phrases.hpp"
#include "importers/typed/finding/named_sections.hpp"
#include "importers/typed/reading/flat.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace tabook {
namespace {

struct Candidate : Opening {
    std::string style{};   // the same for those that were typed alike
    bool marked = false;   // by more than standing where it does
    bool odd_word = false; // before it, which is not known to mean a section
    int marked_as = 0;     // the other number that its list or its id gives it
    double weight = 0;
};

bool is_decoration(char32_t c) {
    return c == ' ' || c == 0xA0 || (is_punctuation(c) && c != '"' && c != U'“' && c != '%') || c == '~' || c == '=';
}

std::size_t skip_while(std::string_view text, std::size_t at, bool (*holds)(char32_t)) {
    for (std::size_t next = at; at < text.size() && holds(next_code_point(text, next));) at = next;
    return at;
}

/// "12", "– 12 –", "Section 12: The Cave", or "12. You stand".
std::optional<Candidate> typed_number(const Node& block) {
    const std::string text = flat_text(block.children);
    const std::string_view line = std::string_view(text).substr(0, text.find('\n'));
    const std::size_t word_start = skip_while(line, 0, is_decoration);
    const std::size_t word_end = skip_while(line, word_start, is_letter);
    const std::size_t start = skip_while(line, word_end, is_decoration);
    const std::size_t end = std::min(line.find_first_not_of("0123456789", start), line.size());
    const auto number = parse_integer(line.substr(start, end - start));
    if (!number || *number < 1 || *number > limits::section_number) return std::nullopt;

    const std::string word = lower_case(line.substr(word_start, word_end - word_start));
    const bool alone = skip_while(line, end, is_decoration) == line.size();
    const bool bold = is_bold(block.children, start, end);
    const bool known_word = !word.empty() && is_word_for_section(word) && !is_word_for_page(word);
    const std::size_t stop = alone ? line.size() : skip_while(line, end, [](char32_t c) {
        return std::u32string_view(U" \u00a0.):]–—-").find(c) != npos;
    });
    const std::string_view after = trim(line.substr(end, stop - end));
    const bool set_apart = stop > end && (line[stop - 1] == ' ' || line[stop - 1] == '\xA0');
    if (!alone && !(set_apart && (word.empty() || known_word) && (bold || block.is<Heading>() || !after.empty())))
        return std::nullopt;
    const std::string style =
        cat(block.is<Heading>() ? "heading" : cat(alone, bold), lower_case(trim(line.substr(0, start))), '#',
            alone && !block.is<Heading>() ? after : "");
    return Candidate{
        {0, static_cast<int>(*number), std::min(alone ? stop + 1 : stop, text.size()), alone || block.is<Heading>()},
        style,
        block.is<Heading>() || bold || known_word,
        !word.empty() && !known_word};
}

std::optional<Candidate> candidate_of(const TypedBlock& block) {
    const auto* heading = block.node.as<Heading>();
    if (heading == nullptr && !block.node.is<Paragraph>()) return std::nullopt;
    const int counted = block.mark && block.mark->shows_number() && block.mark->number <= limits::section_number
                            ? block.mark->number
                            : 0;
    const int pin =
        heading != nullptr && is_pin(heading->attributes.id) ? number_in_heading(heading->attributes.id) : 0;
    std::optional<Candidate> typed = typed_number(block.node);
    if (block.continues) return typed && (typed->alone || typed->marked) ? typed : std::nullopt;
    // The text refers to the number that was typed.
    if (typed && (!block.mark || (heading != nullptr && typed->length >= flat_text(block.node.children).size()) ||
                  typed->number == counted || (heading != nullptr && counted == 0))) {
        if (const int other = counted != 0 ? counted : pin; other != typed->number) typed->marked_as = other;
        return typed;
    }
    if (pin != 0) return Candidate{{0, pin, 0, true}, "heading#", true};
    if (counted == 0) return std::nullopt;
    const bool alone = heading != nullptr || trim(flat_text(block.node.children)).empty();
    Candidate own{{0, counted, 0, alone, true}, cat("counted", alone, heading != nullptr ? heading->level : 0), alone};
    if (typed && heading != nullptr) own.marked_as = typed->number;
    return own;
}

/// A heading with a number and words, such as a title or a step of the rules, is of another style if its level is not
/// that of most.
void tell_levels_apart(std::vector<Candidate>& candidates, const TypedBlocks& blocks) {
    std::map<int, int> counts;
    for (const Candidate& each : candidates)
        if (const auto* heading = blocks[each.block].node.as<Heading>()) ++counts[heading->level];
    const auto usual = std::ranges::max_element(counts, {}, &std::pair<const int, int>::second);
    for (Candidate& each : candidates)
        if (const Node& node = blocks[each.block].node; node.is<Heading>() &&
                                                        counts[node.as<Heading>()->level] < usual->second &&
                                                        each.length < flat_text(node.children).size())
            append(each.style, node.as<Heading>()->level);
}

/// How many of the first are a title or the steps of the rules: the lowest number follows them, and they come again.
std::size_t count_preliminaries(const std::vector<Opening>& openings, const std::set<int>& mentioned) {
    constexpr std::size_t most = 20;
    const int lowest = std::ranges::min(openings, {}, &Opening::number).number;
    for (std::size_t count = std::min(most, openings.size() / 2); count > 0; --count) {
        const std::span<const Opening> rest = std::span(openings).subspan(count);
        const auto is_no_section = [&](const Opening& each) {
            return std::ranges::count(rest, each.number, &Opening::number) > 0 ||
                   (!mentioned.contains(each.number) &&
                    each.number > 2 * std::ranges::max(rest, {}, &Opening::number).number);
        };
        if (rest[0].number == lowest && std::ranges::all_of(std::span(openings).first(count), is_no_section))
            return count;
    }
    return 0;
}

/// The numbers that end some clause, as those of sections do where they are referred to.
void gather_mentions(const Node& node, std::set<int>& mentioned) {
    for (const Node& child : node.children) gather_mentions(child, mentioned);
    if (node.is<Link>())
        mentioned.insert({number_in_heading(plain_text(node.children)), number_in_heading(node.as<Link>()->url)});
    if (!node.is<Paragraph>()) return;
    const std::string flat = flat_text(node.children);
    const std::string_view text = flat;
    for (std::size_t start = 0, end = 0; (start = text.find_first_of("0123456789", end)) != npos;) {
        end = std::min(text.find_first_not_of("0123456789", start), text.size());
        if (start > 12 || (start > 0 && turn_before(text.substr(0, start))))
            mentioned.insert(number_in_heading(text.substr(start, end - start)));
    }
}

/// The style whose numbers are most often referred to.
std::string likeliest_style(const std::vector<Candidate>& candidates, const std::set<int>& mentioned) {
    std::set<std::pair<std::string_view, int>> seen;
    std::map<std::string, double> scores;
    for (const Candidate& each : candidates)
        if (seen.emplace(each.style, each.number).second)
            scores[each.style] += mentioned.contains(each.number) || each.number == 1
                                      ? 1 + (each.marked ? 0.2 : 0) + (each.alone ? 0.1 : 0)
                                  : each.marked ? 0.1
                                                : -0.3;
    const auto best = std::ranges::max_element(scores, {}, &std::pair<const std::string, double>::second);
    return best == scores.end() || best->second < 1.5 ? "" : best->first;
}

/// The heaviest run of rising numbers; of equals, the later. Returns whether each candidate is in it.
std::vector<bool> heaviest_run(const std::vector<Candidate>& candidates) {
    std::map<int, std::pair<double, std::size_t>> best{{0, {0, npos}}}; // by last number, with rising weights
    std::vector<std::size_t> previous(candidates.size(), npos);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const auto [before, last] = std::prev(best.lower_bound(candidates[i].number))->second;
        const double weight = before + candidates[i].weight;
        if (candidates[i].weight <= 0 || weight < std::prev(best.upper_bound(candidates[i].number))->second.first)
            continue;
        previous[i] = last;
        auto next = std::next(best.insert_or_assign(candidates[i].number, std::pair(weight, i)).first);
        while (next != best.end() && next->second.first <= weight) next = best.erase(next);
    }
    std::vector<bool> chosen(candidates.size());
    for (std::size_t i = best.rbegin()->second.second; i != npos; i = previous[i]) chosen[i] = true;
    return chosen;
}

/// One that was typed in another way may fill a gap. One that has no text before the next number is an item of a list,
/// or the number of a page.
void weigh(std::vector<Candidate>& candidates, const std::string& style, const std::set<int>& mentioned) {
    int highest = 0;
    for (const Candidate& each : candidates) highest = std::max(highest, each.style == style ? each.number : 0);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        Candidate& own = candidates[i];
        const bool followed = i + 1 < candidates.size() && candidates[i + 1].block == own.block + 1;
        const bool follows = !own.alone && i > 0 && candidates[i - 1].block + 1 == own.block;
        const bool fills = !own.odd_word && own.number <= highest + 1 &&
                           (mentioned.contains(own.number) || (own.number == 1 && own.alone));
        own.weight = own.style == style ? (followed || follows ? 3 : 4) : fills ? 1 : 0;
    }
}

} // namespace

Openings find_openings(const TypedBlocks& blocks) {
    std::vector<Candidate> candidates;
    std::set<int> mentioned;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        gather_mentions(blocks[i].node, mentioned);
        // A wrapped sentence may leave its number alone on a line.
        if (blocks[i].continues && turn_before(flat_text(blocks[i - 1].node.children))) continue;
        if (auto candidate = candidate_of(blocks[i])) candidates.emplace_back(std::move(*candidate)).block = i;
    }
    for (const auto& [from, to] : inner_links(blocks))
        if (const auto linked = std::ranges::lower_bound(candidates, to, {}, &Candidate::block);
            linked != candidates.end() && linked->block == to)
            mentioned.insert(linked->number);
    tell_levels_apart(candidates, blocks);
    const std::string style = likeliest_style(candidates, mentioned);
    if (style.empty()) return {};
    weigh(candidates, style, mentioned);
    const std::vector<bool> in_run = heaviest_run(candidates);

    // Some authors write in the order of the story. Then the numbers do not rise, but few come twice.
    std::set<int> distinct;
    std::size_t alike = 0;
    std::size_t strays = 0;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (candidates[i].style != style) continue;
        distinct.insert(candidates[i].number);
        ++alike;
        strays += in_run[i] ? 0 : 1;
    }
    const bool scrambled = 10 * distinct.size() >= 9 * alike && 5 * strays > alike;
    Openings found;
    const auto line_of = [&](const Opening& each) { return quote(trim(plain_text(blocks[each.block].node.children))); };
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const Candidate& own = candidates[i];
        const bool repeats = own.alone && strays <= 3 + alike / 20 &&
                             ((i > 0 && candidates[i - 1].number == own.number) ||
                              (i + 1 < candidates.size() && candidates[i + 1].number == own.number));
        if (own.style == style ? in_run[i] || scrambled || (own.marked && own.alone) || repeats
                               : in_run[i] && !distinct.contains(own.number)) {
            found.all.push_back(own);
            if (own.marked_as != 0)
                found.disagreeing.push_back(cat(line_of(own), " is taken for ", own.number, ", not ", own.marked_as));
        }
    }
    const auto first = found.all.begin() +
                       static_cast<std::ptrdiff_t>(found.all.empty() ? 0 : count_preliminaries(found.all, mentioned));
    std::transform(found.all.begin(), first, std::back_inserter(found.passed_over), line_of);
    found.all.erase(found.all.begin(), first);
    return found;
}

bool is_word_for_page(std::string_view word) {
    return among(word, "page seite página pagina sida strona strana страница");
}

} // namespace tabook
