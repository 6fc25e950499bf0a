// Numbers in the binary formats of fonts and pictures.
#pragma once

#include <string_view>

namespace tabook {

/// Bytes past the end count as 0.
inline std::size_t number_at(std::string_view bytes, std::size_t at, std::size_t size) {
    std::size_t value = 0;
    for (std::size_t i = at; i - at < size; ++i)
        value = value << 8U | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U);
    return value;
}

} // namespace tabook
