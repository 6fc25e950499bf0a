// Files as a zip archive, by libzip: the same bytes for the same files.
#pragma once

#include "formats/bytes/file.hpp"

namespace tabook {

/// Keeps the order. A file named "mimetype", and formats that are compressed already, are stored as they are.
std::string zip_files(const Files& files);

} // namespace tabook
