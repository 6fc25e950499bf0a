// What only an edition would find, without making one.
#pragma once

#include "formats/project/project.hpp"

namespace tabook {

/// Of the page's measures, the numbers, the site's names and the riddles on paper.
void check_editions(const Project& project, Workspace& workspace);

} // namespace tabook
