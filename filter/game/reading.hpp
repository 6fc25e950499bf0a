// What reading the sheet and reading the sections' rules share.
#pragma once

#include "filter/game/parser.hpp"
#include "filter/resolve/link_targets.hpp"

namespace tabook::draft {

struct GameReading {
    GameNames names;
    LinkTargets& targets;
    Diagnostics& diagnostics;

    /// Runs `read`, and reports the BadRule that it may throw. Returns whether it threw none.
    bool attempt(const std::function<void()>& read);
    /// With its sections found. Throws a BadRule.
    WrittenRule rule(std::string_view text, Place place, std::string_view implied = "");
};

/// Throws a BadRule for an `else` with no `if` before it. `after_if` says whether the rule before has one.
void check_else(const WrittenRule& rule, bool after_if);
/// Throws a BadRule if the rule has this verb.
void forbid(const WrittenRule& rule, Clause::Verb verb, const std::string& message, const std::string& hint);

} // namespace tabook::draft
