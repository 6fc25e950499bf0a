// Compression by zlib.
#pragma once

#include <string>
#include <string_view>

namespace tabook {

std::string deflated(std::string_view bytes);
/// Empty if it is damaged, or longer than `most`.
std::string inflated(std::string_view bytes, std::size_t most);

} // namespace tabook
