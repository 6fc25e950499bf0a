// Reads the other books of a series, for the little that a book may know of them.
#pragma once

#include "filter/resolve/options.hpp"
#include "formats/project/project.hpp"

namespace tabook {

/// Gives `reading` the books that `follows` names, and the means to read those that links lead into. One that it
/// follows and cannot read is an error. The request and the workspace must outlive `reading`.
void open_series(const Settings& settings, const ProjectRequest& request, ReadOptions& reading, Workspace& workspace);

} // namespace tabook
