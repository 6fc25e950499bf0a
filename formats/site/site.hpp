// The static site: a flat folder, one page a section.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

constexpr std::string_view not_found_page = "404.html";

/// Reports a missing or weak `secret`, an old theme, and links into a book with no `url`. Throws a Refusal if the site
/// is to be sealed without a secret.
void check_site(const Job& job);

/// The entry page is the last of the files.
Files make_site(const Job& job);
/// The site as one archive, as itch.io takes it.
std::string make_site_zip(const Job& job);

} // namespace tabook
