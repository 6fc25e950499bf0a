// The Pandoc filter's work.
#pragma once

#include "filter/base/diagnostic.hpp"

namespace tabook {

/// Pandoc's JSON, numbered and shuffled; nothing if the book has errors. `format` is the one that Pandoc is to write.
std::string filter_pandoc(std::string_view text, std::string_view format, Workspace& workspace);

} // namespace tabook
