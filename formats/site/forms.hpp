// What an author has put in `::: sheet`, as JSON of plain text, from which the site's script makes things to write in.
#pragma once

#include "formats/compose/job.hpp"

#include <nlohmann/json_fwd.hpp>

namespace tabook {

/// A reader has these from the start, unless they are sealed.
nlohmann::ordered_json forms_of_matter(const Job& job, const std::function<bool(const Target& matter)>& wanted);
/// A reader has these once they have come to them.
nlohmann::ordered_json forms_of_section(const Job& job, std::size_t section);

} // namespace tabook
