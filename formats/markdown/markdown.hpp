// The numbered book in Pandoc's Markdown.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

/// Images are named from the current folder, where Pandoc will look for them.
std::string make_markdown(const Job& job);

/// `text` with a backslash before whatever Markdown would take for markup.
std::string escape_markdown(std::string_view text);

} // namespace tabook
