// HTML comments, which are never published.
#pragma once

#include <string>
#include <string_view>

namespace tabook {

/// Plain text with spaces in the place of its comments, so that all else stays where it was.
std::string without_comments(std::string_view text);

} // namespace tabook
