// The free sample that `demo-until` asks for.
#pragma once

#include "formats/project/project.hpp"

namespace tabook {

/// The project must have its numbers, which the sections that stay keep.
void cut_to_demo(Project& project, Diagnostics& diagnostics);

} // namespace tabook
