// The rule language.
#pragma once

#include "filter/game/names.hpp"

namespace tabook::draft {

/// What stands for each parameter of the rule that is being read.
using Bindings = std::map<std::string, std::vector<Token>>;
/// Gives the index of what is called, for one of the sheet's rules with these arguments.
using Instantiate = std::function<std::size_t(std::size_t rule, const std::vector<Tokens>& arguments, Place call)>;

/// Throws a BadRule. `text` stands at `place`. The sections of `go` and `note` are still to be found.
/// `implied` is a first word that the author has not written.
WrittenRule parse_rule(std::string_view text, Place place, GameNames& names, const Instantiate& instantiate,
                       const Bindings& bindings, std::string_view implied);
/// An argument as a section's name, which may have digits and hyphens.
std::string spelling_of(Tokens argument);
/// Of a word that begins a step.
std::optional<Clause::Verb> verb_named(std::string_view word);

} // namespace tabook::draft
