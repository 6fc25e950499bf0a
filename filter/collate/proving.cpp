#include "filter/collate/proving.hpp"

#include "filter/base/text.hpp"
#include "filter/collate/align.hpp"

#include <algorithm>

namespace tabook::collate {
namespace {

/// Today's paragraphs with the corrections made.
class Expectation {
  public:
    Expectation(Regions& regions, const Copy& today) {
        std::size_t copied = 0;
        const auto copy_up_to = [&](std::size_t end) {
            for (; copied < end; ++copied) keys.push_back(key_of(today[copied], Likeness::as_typed));
        };
        for (Region& region : regions) {
            copy_up_to(region.from);
            add_region(region);
            copied = region.to;
        }
        copy_up_to(today.size());
    }

    Keys keys;
    std::multimap<std::size_t, Correction*> changes; // by the paragraphs that they bear on
    std::multimap<std::size_t, Correction*> comments;

  private:
    void add_region(Region& region) {
        const std::span<const Letter> letters = region.letters;
        const std::size_t first = keys.size();
        std::size_t copied = 0;
        for (Correction& each : region.corrections) {
            if (!each.is_made()) continue;
            for (const Piece& piece : each.pieces) {
                add(letters.subspan(copied, piece.from - copied));
                const std::size_t from = keys.size();
                add(piece.letters);
                const bool whole = open_.empty() && keys.size() > from;
                for (std::size_t i = from; i < keys.size() + (whole ? 0 : 1); ++i) changes.emplace(i, &each);
                copied = piece.to;
            }
        }
        add(letters.subspan(copied));
        for (Correction& each : region.corrections)
            if (!each.is_made() && !each.cautious) comments.emplace(first, &each);
    }

    void add(std::span<const Letter> letters) {
        const auto is_gap = [](const Letter& letter) { return letter.is_space() || letter.code == line_break; };
        for (const Letter& letter : letters) {
            if (letter.is_space() && (open_.empty() || is_gap(open_.back()))) continue;
            while (letter.is_end() && !open_.empty() && is_gap(open_.back())) open_.pop_back();
            open_.push_back(letter);
            if (!letter.is_end()) continue;
            if (open_.size() > 1 || letter.code == boundary) keys.push_back(key_of(open_, Likeness::as_typed));
            open_.clear();
        }
    }

    Letters open_;
};

struct Working {
    std::string what;
    Place place;
};

std::string steps_of(const SectionRule& rule) {
    std::string steps = cat(static_cast<int>(rule.form));
    for (const Clause& clause : rule.clauses) {
        append(steps, ';', static_cast<int>(clause.verb), ' ', clause.variable, ' ', clause.target,
               clause.text.empty() ? "" : "+");
        rules::each_part(clause.amount, [&](const rules::Amount& part) {
            append(steps, ' ', static_cast<int>(part.op), ':', part.value);
        });
    }
    for (const Foe& foe : rule.foes)
        for (const int score : foe.scores) append(steps, ' ', score, foe.name.empty() ? "" : "+");
    return steps;
}

/// Passage by passage.
std::vector<std::vector<Working>> workings_of(const Book& book) {
    std::vector<std::vector<Working>> all;
    each_passage(book, [&](const Passage& passage, Target self) {
        std::vector<Working>& own = all.emplace_back();
        walk(passage.body, [&](const Node& node) {
            if (!node.is_one_of<Link, Rule>()) return;
            const auto* link = node.as<Link>();
            std::string what = link == nullptr ? steps_of(book.sections[self.index].rules[node.as<Rule>()->index])
                               : link->target.kind == Target::Kind::outside ? link->url
                                                                            : cat(link->target.index);
            if (!is_block(node) && trim(plain_text(node.children)).empty()) what += " without words";
            own.push_back({std::move(what), node.place});
        });
        own.push_back({cat(passage.choices.size()), passage.place});
    });
    return all;
}

} // namespace

Suspects misread(Regions& regions, const Copy& today, const Copy& merged) {
    const Expectation expected(regions, today);
    Keys found;
    for (const CopyParagraph& paragraph : merged) found.push_back(key_of(paragraph, Likeness::as_typed));
    Suspects suspects;
    for (const Difference& fault : aligned(expected.keys, found)) {
        const auto blame = [&](const auto& among, std::size_t reach) {
            const auto first = among.lower_bound(fault.from - std::min(reach, fault.from));
            const auto last = among.lower_bound(fault.to + reach);
            for (auto each = first; each != last; ++each) suspects.insert(each->second);
            return first != last;
        };
        bool blamed = false;
        for (std::size_t reach = 0; !blamed && reach <= 2 * (found.size() + today.size()); reach = 2 * reach + 1)
            blamed = blame(expected.changes, reach) || blame(expected.comments, reach);
        if (!blamed) suspects.insert(nullptr);
    }
    return suspects;
}

std::vector<Place> renamed_passages(const Book& book, const Book& merged, bool matter_too) {
    std::vector<Place> places;
    const auto compare = [&](const auto& before, const auto& after) {
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (i < after.size() && before[i].name == after[i].name) continue;
            places.push_back(before[i].place);
            if (before.size() != after.size()) return;
        }
    };
    compare(book.sections, merged.sections);
    if (matter_too) compare(book.matter, merged.matter);
    return places;
}

std::vector<Place> changed_workings(const Book& book, const Book& merged) {
    const auto before = workings_of(book);
    const auto after = workings_of(merged);
    std::vector<Place> places;
    for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i)
        if (const auto old = std::ranges::mismatch(before[i], after[i], {}, &Working::what, &Working::what).in1;
            old != before[i].end())
            places.push_back(old->place);
    return places;
}

Suspects nearest_to(const std::vector<Place>& places, Regions& regions) {
    Suspects suspects;
    for (const Place place : places) {
        Correction* nearest = nullptr;
        long long least = 0;
        for (Region& region : regions)
            for (Correction& each : region.corrections) {
                if (!each.is_made() || each.place.file != place.file) continue;
                const long long at = each.place.offset;
                const long long distance = std::max({place.offset - at, at - place.end(), 0LL});
                if (nearest == nullptr || distance < least) std::tie(nearest, least) = std::pair(&each, distance);
            }
        suspects.insert(nearest);
    }
    return suspects;
}

} // namespace tabook::collate
