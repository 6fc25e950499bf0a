// The lock file: the numbers that a book has been given, one line a section.
#pragma once

#include "filter/base/attributes.hpp"
#include "filter/base/diagnostic.hpp"

namespace tabook {

struct Lock {
    struct Entry {
        int number = 0;
        std::string name{};
        Place place{};
    };

    Pairs made_for{}; // the settings that the numbers were chosen under
    std::vector<Entry> entries{};
    Place place{};
};

/// Nothing, and errors, if the lock is damaged or of a newer format.
std::optional<Lock> parse_lock(const Sources& sources, Place whole, Diagnostics& diagnostics);

/// The entries are written in the order of their numbers.
std::string write_lock(Lock lock);

} // namespace tabook
