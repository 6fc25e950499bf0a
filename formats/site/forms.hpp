// What an author has put in `::: sheet`, as JSON of plain text, from which the site's script makes things to write in.
#pragma once

#include "formats/compose/job.hpp"

#include <nlohmann/json_fwd.hpp>

namespace tabook {

/// Those of the matter, which a reader has from the start.
nlohmann::ordered_json forms_of_matter(const Job& job);
/// A reader has these once they have come to them.
nlohmann::ordered_json forms_of_section(const Job& job, std::size_t section);

} // namespace tabook
