#include "formats/bytes/deflate.hpp"

#include "filter/base/text.hpp"

#include <zlib.h>

namespace tabook {

std::string deflated(std::string_view bytes) {
    constexpr int level = 4; // higher ones take much longer, for a few per cent
    uLongf size = compressBound(bytes.size());
    std::string out(size, '\0');
    if (compress2(bytes_out(out), &size, bytes_in(bytes), bytes.size(), level) != Z_OK) throw std::bad_alloc();
    return out.substr(0, size);
}

std::string inflated(std::string_view bytes, std::size_t most) {
    uLongf size = most;
    std::string out(size, '\0');
    return uncompress(bytes_out(out), &size, bytes_in(bytes), bytes.size()) == Z_OK ? out.substr(0, size) : "";
}

} // namespace tabook
