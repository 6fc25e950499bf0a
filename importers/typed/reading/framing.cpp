#include "importers/typed/reading/framing.hpp"

#include "filter/assets/bitmap.hpp"
#include "filter/assets/image_info.hpp"
#include "filter/base/big_endian.hpp"
#include "filter/base/text.hpp"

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
    Bitmap kept{static_cast<int>(width), static_cast<int>(height)};
    for (long row = top; row < top + height; ++row)
        std::copy_n(stored.all.begin() + row * stored.width + left, width, std::back_inserter(kept.all));
    const int quarters = framing.quarters();
    return turned(std::move(kept), {.sideways = quarters % 2 == 1,
                                    .from_right = (quarters >= 2) != framing.mirrored,
                                    .from_foot = (quarters == 1 || quarters == 2) != framing.upended});
}

std::string jpeg_of(const Bitmap& pixels, bool grey) {
    constexpr int quality = 95; // an edition may code it once more
    std::string samples;
    for (const Pixel& pixel : pixels.all) samples.append(pixel.begin(), pixel.begin() + (grey ? 1 : 3));
    return encode_jpeg(samples, pixels.width, pixels.height, quality);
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
