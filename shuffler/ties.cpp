#include "shuffler/ties.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace tabook {
namespace {

/// Each section with its distance from the one that the others are tied to, which comes first.
using Group = std::vector<std::pair<std::size_t, int>>;

/// The largest first. A ring of ties is in none.
std::vector<Group> groups_of(const Deck& deck) {
    constexpr int farthest = 1'000'000;
    std::multimap<std::size_t, std::size_t> tied_to;
    for (std::size_t i = 0; i < deck.cards.size(); ++i)
        if (deck.cards[i].tie) tied_to.emplace(deck.cards[i].tie->to, i);
    std::vector<Group> groups;
    for (std::size_t root = 0; root < deck.cards.size(); ++root) {
        if (deck.cards[root].tie || !tied_to.contains(root)) continue;
        Group& group = groups.emplace_back(Group{{root, 0}});
        for (std::size_t i = 0; i < group.size(); ++i)
            for (auto [each, end] = tied_to.equal_range(group[i].first); each != end; ++each)
                group.emplace_back(each->second, std::clamp(group[i].second + deck.cards[each->second].tie->offset,
                                                            -farthest, farthest));
    }
    std::ranges::stable_sort(groups, std::greater{}, &Group::size);
    return groups;
}

class Placer {
  public:
    Placer(const Deck& deck, const Numbers& plain)
        : deck_(deck), plain_(plain), anchored_(anchored_sections(deck, plain)), groups_(groups_of(deck)) {
        for (std::size_t i = 0; i < plain.size(); ++i) holder_[plain[i]] = i;
        std::ranges::stable_sort(groups_, std::greater{}, [&](const Group& group) { return anchor_of(group) != 0; });
    }

    /// Pins all groups: within the numbers that the book has, or failing that beyond its last.
    Deck pinned() {
        for (const bool beyond : {false, true}) {
            Deck deck = deck_;
            tries_ = 2'000'000;
            if (place(0, beyond, deck)) return deck;
        }
        return deck_;
    }

  private:
    /// The number that an anchored member forces on the group's first; or 0.
    [[nodiscard]] int anchor_of(const Group& group) const {
        for (const auto& [section, offset] : group)
            if (anchored_[section]) return plain_[section] - offset;
        return 0;
    }

    [[nodiscard]] bool fits(std::size_t section, int number, bool beyond) const {
        if (anchored_[section]) return number == plain_[section];
        if (taken_.contains(number)) return false;
        const auto holder = holder_.lower_bound(number);
        if (holder == holder_.end())
            return (beyond || number <= deck_.wrap_at) && deck_.cards[section].part == deck_.cards.back().part;
        const bool hole = holder->first != number;
        return number > 1 && deck_.cards[holder->second].part == deck_.cards[section].part &&
               (hole ? holder != holder_.begin() : !anchored_[holder->second]);
    }

    bool place(std::size_t next, bool beyond, Deck& deck) {
        if (next == groups_.size()) return true;
        const Group& group = groups_[next];
        int reach = holder_.rbegin()->first;
        for (const auto& member : group) reach = std::max(reach, holder_.rbegin()->first + std::abs(member.second));
        const int anchor = anchor_of(group);
        const int wanted = anchor != 0 ? anchor : plain_[group[0].first];
        for (int step = 0; step <= (anchor != 0 ? 0 : 2 * reach) && tries_ > 0; ++step, --tries_) {
            const int first = wanted + (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
            std::size_t count = 0;
            for (; count < group.size() && fits(group[count].first, first + group[count].second, beyond); ++count)
                taken_.insert(deck.cards[group[count].first].pin = first + group[count].second);
            if (count == group.size() && place(next + 1, beyond, deck)) return true;
            while (count-- > 0) taken_.erase(first + group[count].second);
        }
        return false;
    }

    const Deck& deck_;
    const Numbers& plain_;
    std::vector<bool> anchored_;
    std::vector<Group> groups_;
    std::map<int, std::size_t> holder_;
    std::set<int> taken_;
    int tries_ = 0;
};

} // namespace

std::vector<bool> anchored_sections(const Deck& deck, const Numbers& numbers) {
    std::vector<bool> fixed;
    for (const Card& card : deck.cards) fixed.push_back(card.pin != 0 || card.last);
    fixed[deck.start] = true;
    for (const Part& part : parts_of(deck))
        fixed[static_cast<std::size_t>(std::min_element(&numbers[part.begin], &numbers[part.end - 1] + 1) -
                                       numbers.data())] = true;
    return fixed;
}

Numbers with_ties(const Deck& deck, const std::function<Numbers(const Deck&)>& number) {
    const Numbers plain = number(deck);
    return broken_ties(deck, plain).empty() ? plain : number(Placer(deck, plain).pinned());
}

std::vector<std::size_t> broken_ties(const Deck& deck, const Numbers& numbers) {
    std::vector<std::size_t> broken;
    for (std::size_t i = 0; i < numbers.size(); ++i)
        if (const auto& tie = deck.cards[i].tie; tie && (numbers[i] != numbers[tie->to] + tie->offset || tie->to == i))
            broken.push_back(i);
    return broken;
}

} // namespace tabook
