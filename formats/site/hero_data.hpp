// What the site's script needs to make a hero, or to take one over from another book. `ids` are by variable.
#pragma once

#include "formats/compose/job.hpp"

#include <nlohmann/json_fwd.hpp>

namespace tabook {

nlohmann::ordered_json talents_of(const Job& job, const std::vector<std::string>& ids);
nlohmann::ordered_json points_of(const rules::Program& program, const std::vector<std::string>& ids);
nlohmann::ordered_json predecessors_of(const Book& book, const std::vector<std::string>& ids);

} // namespace tabook
