#include "filter/collate/align.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>
#include <unordered_map>

namespace tabook::collate {
namespace {

using Match = std::pair<std::size_t, std::size_t>;

/// The most matches that are in order in both lists. They are given in the order of the first.
std::vector<Match> longest_in_order(const std::vector<Match>& matches) {
    std::vector<std::size_t> piles;
    std::vector<std::size_t> earlier;
    for (std::size_t i = 0; i < matches.size(); ++i) {
        const auto pile = std::ranges::lower_bound(piles, matches[i].second, {},
                                                   [&](std::size_t top) { return matches[top].second; });
        earlier.push_back(pile == piles.begin() ? npos : pile[-1]);
        if (pile == piles.end())
            piles.push_back(i);
        else
            *pile = i;
    }
    std::vector<Match> kept;
    for (std::size_t i = piles.empty() ? npos : piles.back(); i != npos; i = earlier[i]) kept.push_back(matches[i]);
    std::ranges::reverse(kept);
    return kept;
}

std::vector<Match> unique_matches(const Keys& one, const Keys& other, const Difference& range) {
    struct Seen {
        int in_one = 0;
        int in_other = 0;
        std::size_t at = 0;
    };
    std::unordered_map<std::string_view, Seen> seen;
    for (std::size_t i = range.from; i < range.to; ++i) ++seen[one[i]].in_one;
    for (std::size_t i = range.other_from; i < range.other_to; ++i)
        if (const auto found = seen.find(other[i]); found != seen.end() && ++found->second.in_other == 1)
            found->second.at = i;
    std::vector<Match> matches;
    for (std::size_t i = range.from; i < range.to; ++i)
        if (const Seen& key = seen[one[i]]; key.in_one == 1 && key.in_other == 1) matches.emplace_back(i, key.at);
    return longest_in_order(matches);
}

void align(const Keys& one, const Keys& other, Difference range, int depth, Differences& found) {
    constexpr int deepest = 4;
    auto& [from, to, other_from, other_to] = range;
    for (; from < to && other_from < other_to && one[from] == other[other_from]; ++from) ++other_from;
    for (; from < to && other_from < other_to && one[to - 1] == other[other_to - 1]; --to) --other_to;
    if (from == to && other_from == other_to) return;
    if (from == to || other_from == other_to) return found.push_back(range);

    const std::vector<Match> matches = depth < deepest ? unique_matches(one, other, range) : std::vector<Match>{};
    for (const auto& [at, other_at] : matches) {
        align(one, other, {from, at, other_from, other_at}, depth + 1, found);
        from = at + 1;
        other_from = other_at + 1;
    }
    if (!matches.empty()) return align(one, other, range, depth + 1, found);
    for (const Difference& each :
         differences({one.data() + from, one.data() + to}, {other.data() + other_from, other.data() + other_to}))
        found.push_back({from + each.from, from + each.to, other_from + each.other_from, other_from + each.other_to});
}

bool is_within_word(char32_t c) { return is_word_character(c) && !is_east_asian(c); }

Keys keys_of(const Words& words, Likeness likeness) {
    Keys keys;
    for (std::size_t i = 0; i < words.size(); ++i) keys.push_back(key_of(words.span(i, i + 1), likeness));
    return keys;
}

/// How natural it is that just the words [from, to) were added to a text, or taken from it.
int fitness(const Words& words, std::size_t from, std::size_t to) {
    const auto is_gap = [&](std::size_t word) { return words.first(word).is_space() || words.first(word).is_end(); };
    const bool one_link = words.first(from).linked == words.first(to - 1).linked;
    const bool one_emphasis = words.first(from).emphasis == words.first(to - 1).emphasis;
    return (words.are_paragraphs(from, to) ? 8 : 0) + (one_link ? 4 : 0) + (is_gap(from) || is_gap(to - 1) ? 2 : 0) +
           (one_emphasis ? 1 : 0);
}

Difference moved(const Difference& each, std::size_t back, std::size_t forward) {
    return {each.from - back + forward, each.to - back + forward, each.other_from - back + forward,
            each.other_to - back + forward};
}

} // namespace

Differences aligned(const Keys& one, const Keys& other) {
    Differences found;
    align(one, other, {0, one.size(), 0, other.size()}, 0, found);
    return found;
}

Words::Words(Letters letters) : letters_(std::move(letters)) {
    bool in_word = false;
    for (std::size_t i = 0; i < letters_.size(); ++i)
        if (const bool was = std::exchange(in_word, is_within_word(letters_[i].code)); !was || !in_word)
            starts_.push_back(i);
    starts_.push_back(letters_.size());
}

std::size_t Words::before(std::size_t letter) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(starts_, letter) - starts_.begin());
}

Differences changed_words(const Words& one, const Words& other, Likeness likeness) {
    const Keys old_keys = keys_of(one, likeness);
    const Keys new_keys = keys_of(other, likeness);
    Differences left = aligned(old_keys, new_keys);
    Differences settled; // from the last to the first
    for (; !left.empty(); left.pop_back()) {
        const Difference each = left.back();
        const bool inserts = each.from == each.to;
        if (!inserts && each.other_from != each.other_to) {
            settled.push_back(each);
            continue;
        }
        const Keys& keys = inserts ? new_keys : old_keys;
        const std::size_t from = inserts ? each.other_from : each.from;
        const std::size_t to = inserts ? each.other_to : each.to;
        Difference* previous = left.size() > 1 ? &left[left.size() - 2] : nullptr;
        const std::size_t room_before = each.from - (previous != nullptr ? previous->to : 0);
        const std::size_t room_after = (settled.empty() ? old_keys.size() : settled.back().from) - each.to;
        std::size_t back = 0;
        std::size_t forward = 0;
        while (back < room_before && keys[from - back - 1] == keys[to - back - 1]) ++back;
        while (forward < room_after && keys[from + forward] == keys[to + forward]) ++forward;

        const Words& words = inserts ? other : one;
        const auto fit = [&](std::size_t step) { return fitness(words, from - back + step, to - back + step); };
        std::size_t best = 0;
        for (std::size_t step = 1; step <= back + forward; ++step)
            if (fit(step) > fit(best)) best = step;
        const Difference placed = moved(each, back, best);
        if (previous != nullptr && back == room_before && !words.are_paragraphs(from - back + best, to - back + best))
            *previous = {previous->from, each.to - back, previous->other_from, each.other_to - back};
        else
            settled.push_back(placed);
    }
    std::ranges::reverse(settled);
    return settled;
}

} // namespace tabook::collate
