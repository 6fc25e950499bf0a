// The page numbers and running heads in a text that was copied from a PDF.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tabook {

/// The clean lines of a text, without those that stood round its pages, which are added to `furniture`.
std::vector<std::string> lines_without_furniture(std::string_view text, std::vector<std::string>& furniture);

bool ends_sentence(std::string_view line);
bool begins_small(std::string_view line);

} // namespace tabook
