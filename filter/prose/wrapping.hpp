// The edits that put a rule round an author's words, or after a link. Each gives nothing where it is not safe.
#pragma once

#include "filter/base/edit.hpp"
#include "filter/prose/words.hpp"

namespace tabook::prose {

/// Where the words are written, with the signs of any emphasis that begins or ends among them. Or nowhere.
Place whole_place(Words words, const Sources& sources);

std::optional<Edit> wrapped(Words words, const std::string& rule, const Sources& sources);
/// Only a bare link, as a rule after a label is printed.
std::optional<Edit> ruled(const Word& link, const std::string& rule, const Sources& sources);

} // namespace tabook::prose
