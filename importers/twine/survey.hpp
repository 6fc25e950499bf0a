// Finds what is sure to mean the same in a book as in Twine. A rule is right only if every change of its variables is a
// rule too, so one doubt spreads to all that depends on it.
#pragma once

#include "importers/twine/variables.hpp"

namespace tabook::twine {

/// Gives each `set`, `branches`, `click` and `go` the fact that it can be translated.
void survey(Plot& plot, const Variables& variables, Facts& facts);

/// The variables that a click can change without leaving these pieces. Twine does not then read them anew; a book does.
std::set<std::string> changed_by_offers(const Pieces& pieces);

} // namespace tabook::twine
