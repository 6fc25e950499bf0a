// Where the links of a manuscript lead: by their bookmarks, and by the numbers that are typed in them.
#pragma once

#include "importers/typed/finding/parts.hpp"

namespace tabook {

/// Makes each link to a section a choice, takes the bookmarks out, and reports what disagrees or leads nowhere. Returns
/// the numbers of the sections that are linked.
std::set<int> follow_links(ManuscriptParts& parts, Diagnostics& diagnostics);

} // namespace tabook
