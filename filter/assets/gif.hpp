// A GIF in memory, as giflib reads it.
#pragma once

#include "filter/base/handle.hpp"

#include <gif_lib.h>

#include <string_view>

namespace tabook {

inline void close_gif(GifFileType* gif) { DGifCloseFile(gif, nullptr); }
using Gif = Handle<GifFileType, close_gif>;

/// Null if the header is damaged. Reading takes from `rest`, which must outlast the result.
inline Gif open_gif(std::string_view& rest) {
    const auto read = [](GifFileType* gif, GifByteType* into, int wanted) {
        auto& left = *static_cast<std::string_view*>(gif->UserData);
        const std::size_t count = left.copy(reinterpret_cast<char*>(into), static_cast<std::size_t>(wanted));
        left.remove_prefix(count);
        return static_cast<int>(count);
    };
    return Gif(DGifOpen(&rest, read, nullptr));
}

} // namespace tabook
