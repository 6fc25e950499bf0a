// What a new edition does to those who have the old.
#pragma once

#include "formats/project/project.hpp"

namespace tabook {

/// Neither book has errors. What would cost a reader something is a warning, and any other change of play a note.
void compare_editions(Project old, Project project, Workspace& workspace);

} // namespace tabook
