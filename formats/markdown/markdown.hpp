// The numbered book in Pandoc's Markdown.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

/// Images are named from the current folder, where Pandoc will look for them.
std::string make_markdown(const Job& job);

} // namespace tabook
