// Twine's conditions and assignments as rules, where paper can do what they do.
#pragma once

#include "importers/twine/ledger.hpp"

namespace tabook {

struct Condition {
    std::string rule{}; // what follows `if`
    std::string roll{}; // that must come first, if it reads `roll`
    bool simple = true; // enough for tabook to word
};

struct Change {
    std::string rule{};
    std::string key{};
    std::string start{}; // the value, if it is one that a hero could begin with
    bool simple = true;
};

/// `passage` is the one in hand.
std::optional<Condition> condition_of(std::string_view code, Ledger& ledger, const std::string& passage);
/// `$gold += 2`. If it cannot be a rule, or is not `sure` to happen, its variable is given up.
std::optional<Change> change_of(std::string_view code, Ledger& ledger, const std::string& passage, bool sure);

} // namespace tabook
