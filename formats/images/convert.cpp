#include "formats/images/convert.hpp"

#include "filter/base/text.hpp"
#include "formats/images/decode.hpp"

#include <turbojpeg.h>

#include <algorithm>
#include <bit>

namespace tabook {
namespace {

std::string encode_png(cairo_surface_t* pixels) {
    std::string bytes;
    const auto write = [](void* out, const unsigned char* data, unsigned size) {
        static_cast<std::string*>(out)->append(reinterpret_cast<const char*>(data), size);
        return CAIRO_STATUS_SUCCESS;
    };
    return cairo_surface_write_to_png_stream(pixels, write, &bytes) == CAIRO_STATUS_SUCCESS ? bytes : "";
}

std::string encode_jpeg(cairo_surface_t* pixels) {
    constexpr int quality = 90;
    const int width = cairo_image_surface_get_width(pixels);
    const int height = cairo_image_surface_get_height(pixels);
    const Handle<void, tjDestroy> encoder(tjInitCompress());
    unsigned long size = tjBufSize(width, height, TJSAMP_420);
    std::string bytes(size, '\0');
    auto* out = bytes_out(bytes);
    const int status =
        tjCompress2(encoder.get(), cairo_image_surface_get_data(pixels), width, cairo_image_surface_get_stride(pixels),
                    height, std::endian::native == std::endian::little ? TJPF_BGRX : TJPF_XRGB, &out, &size, TJSAMP_420,
                    quality, TJFLAG_NOREALLOC);
    return bytes.substr(0, status == 0 ? size : 0);
}

} // namespace

File common_bitmap(const Asset& asset) {
    constexpr double drawing_pixels = 2400; // on the longer side, which is what stores ask of a cover
    const ImageInfo& info = asset.image.value();
    const double scale =
        info.format == ImageFormat::svg ? std::min(4.0, drawing_pixels / std::max(info.width, info.height)) : 1;
    const bool photograph = info.format == ImageFormat::jpeg;
    const Surface pixels = rasterise(asset, info.width * scale, info.height * scale, !photograph);
    File file = photograph ? File{"jpg", encode_jpeg(pixels.get())} : File{"png", encode_png(pixels.get())};
    if (file.bytes.empty()) refuse_image(asset, "it is too large to convert");
    return file;
}

} // namespace tabook
