// The static site: a flat folder, one page a section.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

constexpr std::string_view not_found_page = "404.html";

/// Notes a book that has riddles but no `secret`. Throws a Refusal if it is to be sealed without one.
void check_site(const Job& job);

/// The entry page is the last of the files.
Files make_site(const Job& job);
/// The site as one archive, as itch.io takes it.
std::string make_site_zip(const Job& job);

} // namespace tabook
