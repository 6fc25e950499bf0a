// What playtesters' saves show when they are taken together.
#pragma once

#include "formats/playtest/save.hpp"

namespace tabook::playtest {

/// Something that happened in one section, once or more.
struct Finding {
    Where where{};
    std::optional<Where> from{}; // of a death: the section before
    std::string guess{};
    std::size_t times = 0;
    std::set<std::string> testers{}; // by their names, or else by their files'
};

/// In each list the most frequent come first.
struct Findings {
    std::set<std::string> testers{};
    std::size_t playthroughs = 0;
    std::vector<Finding> deaths{};
    std::vector<Finding> endings{}; // the others
    std::vector<Finding> stops{};
    std::vector<Finding> guesses{};
    std::vector<std::size_t> unseen{}; // of the sections that the site's readers can reach
};

/// A playthrough that is in several saves counts once.
Findings findings_in(const std::vector<Save>& saves, const Book& book);

} // namespace tabook::playtest
