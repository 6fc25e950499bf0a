#include "formats/images/convert.hpp"

#include "filter/assets/font_file.hpp"
#include "filter/assets/image_info.hpp"
#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"
#include "formats/images/svg.hpp"

#include <turbojpeg.h>

#include <algorithm>

namespace tabook {
namespace {

/// By EXIF's orientation: whether rows become columns, and whether the stored columns and rows are read backwards.
Bitmap turned(Bitmap stored, int orientation) {
    if (orientation == 1) return stored;
    const bool sideways = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_foot = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Bitmap shown{sideways ? stored.height : stored.width, sideways ? stored.width : stored.height, {}, stored.channels};
    shown.all.reserve(stored.all.size());
    for (long y = 0; y < shown.height; ++y)
        for (long x = 0; x < shown.width; ++x) {
            const long column = sideways ? y : x;
            const long row = sideways ? x : y;
            shown.all.push_back(stored.all.begin()[(from_foot ? stored.height - 1 - row : row) * stored.width +
                                                   (from_right ? stored.width - 1 - column : column)]);
        }
    return shown;
}

void check_licence(const Asset& font, Diagnostics& diagnostics) {
    const Licence licence = licence_of(open_font(font.bytes).get());
    if (licence != Licence::free)
        diagnostics.add(Problem::font_licence, font.place,
                        cat(quote(font.name), " is published whole, but its maker has marked it ",
                            licence == Licence::print_only ? "for previews and print alone" : "as not to be embedded"),
                        "see whether its licence covers the web and e-books; if not, choose another font for those");
}

} // namespace

Bitmap upright_pixels(const Asset& asset, double drawing_pixels) {
    if (asset.image->format == ImageFormat::svg) return svg_pixels(asset, drawing_pixels);
    return turned(decode_pixels(asset, asset.image->format), asset.image->orientation);
}

std::string encode_jpeg(const Samples& samples, int width, int height) {
    constexpr int quality = 92;
    const bool grey = samples.channels == 1;
    const int sampling = grey ? TJSAMP_GRAY : TJSAMP_444;
    const Handle<void, tjDestroy> encoder(tjInitCompress());
    unsigned long size = tjBufSize(width, height, sampling);
    std::string bytes(size, '\0');
    auto* out = bytes_out(bytes);
    const int status = tjCompress2(encoder.get(), bytes_in(samples.bytes), width, 0, height,
                                   grey ? TJPF_GRAY : TJPF_RGB, &out, &size, sampling, quality, TJFLAG_NOREALLOC);
    return bytes.substr(0, status == 0 ? size : 0);
}

File common_bitmap(const Asset& asset) {
    constexpr double drawing_pixels = 2400; // on the longer side, which is what stores ask of a cover
    const ImageInfo& info = asset.image.value();
    const Bitmap pixels = upright_pixels(asset, std::min(4 * std::max(info.width, info.height), drawing_pixels));
    File file = info.format == ImageFormat::jpeg
                    ? File{"jpg", encode_jpeg(Colours::of_screen().convert(pixels, profile_in(asset)), pixels.width,
                                              pixels.height)}
                    : File{"png", encode_png(pixels)};
    if (file.bytes.empty()) refuse_image(asset, "it is too large to convert");
    return file;
}

Asset for_screens(Asset asset, Diagnostics& diagnostics) {
    if (among(asset.extension, "ttf otf")) check_licence(asset, diagnostics);
    if (!is_rare_jpeg(asset)) return asset;
    asset.bytes = common_bitmap(asset).bytes;
    asset.image = read_bitmap_info(asset);
    return asset;
}

} // namespace tabook
