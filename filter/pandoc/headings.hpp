// Pandoc gives every heading an id, and does not say which ones the author wrote. This tells them apart.
#pragma once

#include "filter/draft/tree.hpp"

namespace tabook::draft {

/// The attribute under which a heading that is no section keeps the id that it had in Pandoc.
constexpr const char* pandoc_id_key = "tabook-id";

/// Removes the ids that Pandoc made up, and leads the links that used them to the names that tabook gives.
/// `start` is the setting of that name.
void settle_heading_ids(Nodes& blocks, std::string_view start);

} // namespace tabook::draft
