// How two books differ in play: two editions, or a translation and its original. Things are matched by their first
// names.
#pragma once

#include "filter/model/book.hpp"

namespace tabook {

/// A link, a rule or a foe.
struct Play {
    enum class Kind { link, rule, foe };
    Kind kind = Kind::link;
    std::string meaning{}; // equal in two books if they play alike, whatever their words
    std::string shown{};   // for a message, as in `the link to "cave"`
    Place place{};
};

std::vector<Play> play_of(const Book& book, const Section& section);
/// The sheet's bounds, starting values, uses, rules and tables.
std::vector<Play> play_of_sheet(const Book& book);

/// What one book has where the other has something else, or nothing.
struct Contrast {
    std::optional<Play> one{};
    std::optional<Play> other{};
};

/// The order of rules and foes counts, but not that of links.
std::vector<Contrast> contrasts(const std::vector<Play>& one, const std::vector<Play>& other);

} // namespace tabook
