#include "importers/typed/reading/framing.hpp"

#include "filter/assets/bitmap.hpp"
#include "filter/assets/image_info.hpp"
#include "filter/base/big_endian.hpp"
#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"

#include <turbojpeg.h>

#include <algorithm>
#include <cmath>

namespace tabook {
namespace {

/// The first pixel that is kept along one side, and how many are.
std::pair<long, long> kept_pixels(long size, double before, double after) {
    const auto share = [&](double cut) { return std::lround(std::clamp(cut, 0.0, 1.0) * static_cast<double>(size)); };
    const long first = std::min(share(before), size - 1);
    return {first, std::max(size - first - share(after), 1L)};
}

Bitmap framed_pixels(const Bitmap& stored, const Framing& framing) {
    const auto [left, width] = kept_pixels(stored.width, framing.left, framing.right);
    const auto [top, height] = kept_pixels(stored.height, framing.top, framing.bottom);
    const int quarters = framing.quarters();
    const bool sideways = quarters % 2 == 1;
    const bool from_right = (quarters >= 2) != framing.mirrored;
    const bool from_foot = (quarters == 1 || quarters == 2) != framing.upended;
    Bitmap shown{static_cast<int>(sideways ? height : width), static_cast<int>(sideways ? width : height)};
    shown.all.reserve(static_cast<std::size_t>(width * height));
    for (long y = 0; y < shown.height; ++y)
        for (long x = 0; x < shown.width; ++x) {
            const long column = sideways ? y : x;
            const long row = sideways ? x : y;
            shown.all.push_back(stored.all.begin()[(top + (from_foot ? height - 1 - row : row)) * stored.width + left +
                                                   (from_right ? width - 1 - column : column)]);
        }
    return shown;
}

std::string jpeg_of(const Bitmap& pixels, bool grey) {
    constexpr int quality = 95;
    const int sampling = grey ? TJSAMP_GRAY : TJSAMP_444;
    const Handle<void, tjDestroy> encoder(tjInitCompress());
    unsigned long size = tjBufSize(pixels.width, pixels.height, sampling);
    std::string bytes(size, '\0');
    auto* out = bytes_out(bytes);
    const int status = tjCompress2(encoder.get(), pixels.all.front().data(), pixels.width, 0, pixels.height, TJPF_RGBX,
                                   &out, &size, sampling, quality, TJFLAG_NOREALLOC);
    return bytes.substr(0, status == 0 ? size : 0);
}

/// 0 if the file does not say.
double pixels_per_inch(const Asset& picture) {
    constexpr std::size_t jfif_marker = 0xFFE0;
    constexpr double metres_per_inch = 0.0254;
    const std::string_view bytes = picture.bytes;
    if (picture.image.value().format == ImageFormat::jpeg)
        for (const std::string_view jfif : jpeg_segments(bytes, jfif_marker, {"JFIF\0", 5})) {
            const std::size_t unit = number_at(jfif, 2, 1); // none, inches or centimetres
            return static_cast<double>(number_at(jfif, 3, 2)) * (unit == 1 ? 1 : unit == 2 ? 100 * metres_per_inch : 0);
        }
    const std::size_t chunk = bytes.substr(0, bytes.find("IDAT")).find("pHYs");
    if (picture.image->format != ImageFormat::png || chunk == npos || number_at(bytes, chunk + 12, 1) != 1) return 0;
    return static_cast<double>(number_at(bytes, chunk + 4, 4)) * metres_per_inch;
}

} // namespace

int Framing::quarters() const { return static_cast<int>(std::lround(std::fmod(degrees, 360) / 90) + 4) % 4; }

std::string framed_picture(const Asset& picture, const Framing& framing) {
    const ImageInfo& info = picture.image.value();
    if (info.format == ImageFormat::svg || info.channels == 4) return {};
    const Bitmap pixels = framed_pixels(decode_pixels(picture, info.format), framing);
    return info.format == ImageFormat::jpeg ? jpeg_of(pixels, info.channels == 1) : encode_png(pixels);
}

std::pair<double, double> natural_size(const Asset& picture) {
    constexpr double usual = 96;
    const double stated = pixels_per_inch(picture);
    const double points_per_pixel = 72 / (stated > 0 ? stated : usual);
    return {picture.image.value().width * points_per_pixel, picture.image->height * points_per_pixel};
}

} // namespace tabook
