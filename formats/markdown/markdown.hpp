// The numbered book in Pandoc's Markdown.
#pragma once

#include "formats/job.hpp"

namespace tabook {

/// Images are named from `folder`, the way to the source from where Pandoc will run.
std::string make_markdown(const Job& job, const fs::path& folder);

/// `text` with a backslash before whatever Markdown would take for markup.
std::string escape_markdown(std::string_view text);

} // namespace tabook
