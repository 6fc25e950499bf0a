// HTML comments, which are never published.
#pragma once

#include <string>
#include <string_view>

namespace tabook {

/// The offset just past the comment that opens at `open`, or the text's end if it is not closed.
std::size_t end_of_comment(std::string_view text, std::size_t open);
/// Plain text with spaces in the place of its comments, so that all else stays where it was.
std::string without_comments(std::string_view text);

} // namespace tabook
