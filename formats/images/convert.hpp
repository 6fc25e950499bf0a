// Any image as one that every e-reader shows.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

/// A JPEG for a JPEG, else a PNG; the right way up. The file's name is just the extension.
File common_bitmap(const Asset& asset);

} // namespace tabook
