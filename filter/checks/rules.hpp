// What is surely wrong with a book's rules: what is never held, never open or out of reach, and where a reader is
// stuck.
#pragma once

#include "filter/model/book.hpp"
#include "rules/analysis/flow.hpp"

namespace tabook {

void check_rules(const Book& book, Diagnostics& diagnostics);

/// The choices and sections that no reader comes to. `passed` says, for each point of the flow, whether any may.
std::vector<Diagnostic> never_reached(const Book& book, const rules::Flow& flow, const std::vector<bool>& passed);

/// "gold 3", "key", "no key": one variable of a sheet, as rules call it.
std::string holding_words(const Game& game, int variable, int value);

} // namespace tabook
