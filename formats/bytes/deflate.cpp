#include "formats/bytes/deflate.hpp"

#include "filter/base/handle.hpp"

#include <libdeflate.h>

namespace tabook {

std::string deflated(std::string_view bytes) {
    // Higher levels take much longer, for a few per cent; and on a page's commands even the fourth gains little.
    using Compressor = Handle<libdeflate_compressor, libdeflate_free_compressor>;
    constexpr std::size_t large = 32'000;
    const Compressor compressor(libdeflate_alloc_compressor(bytes.size() < large ? 1 : 4));
    if (!compressor) throw std::bad_alloc();
    std::string out(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), '\0');
    out.resize(libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), out.data(), out.size()));
    return out;
}

std::string inflated(std::string_view bytes, std::size_t most) {
    const Handle<libdeflate_decompressor, libdeflate_free_decompressor> decompressor(libdeflate_alloc_decompressor());
    std::string out(most, '\0');
    std::size_t size = 0;
    const auto result =
        libdeflate_zlib_decompress(decompressor.get(), bytes.data(), bytes.size(), out.data(), most, &size);
    return out.substr(0, result == LIBDEFLATE_SUCCESS ? size : 0);
}

} // namespace tabook
