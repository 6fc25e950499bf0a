// Which of the choices that stand together an `else` choice is the alternative to.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/model/book.hpp"

#include <span>

namespace tabook {

/// A choice or an offer that waits for its stand.
struct Waiting {
    rules::Option option;
    std::function<void()> write;
    std::vector<int> divs{}; // the rules of those that a choice stands in, from the outermost
    bool has_terms = false;  // a choice with an `if` or a price of its own
    bool otherwise = false;
};

/// When `own`, which is one of `all`, is open. Those before it must be settled.
rules::Amount open_among(std::span<const Waiting> all, const Waiting& own);
/// Warns of an `else` choice that a reader of the paper would take for the alternative to something else.
void check_alternatives(std::span<const Waiting> all, const Section& section, Diagnostics& diagnostics);

} // namespace tabook
