#include "formats/images/convert.hpp"

#include "filter/assets/font_file.hpp"
#include "filter/assets/image_info.hpp"
#include "filter/base/text.hpp"
#include "formats/images/svg.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// What EXIF's orientation asks for.
Turning turning_of(int orientation) {
    return {.sideways = orientation >= 5,
            .from_right = orientation == 2 || orientation == 3 || orientation >= 7,
            .from_foot = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7};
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
    return turned(decode_pixels(asset, asset.image->format), turning_of(asset.image->orientation));
}

File common_bitmap(const Asset& asset) {
    constexpr double drawing_pixels = 2400; // on the longer side, which is what stores ask of a cover
    const ImageInfo& info = asset.image.value();
    const Bitmap pixels = upright_pixels(asset, std::min(4 * std::max(info.width, info.height), drawing_pixels));
    File file = info.format == ImageFormat::jpeg
                    ? File{"jpg", encode_jpeg(Colours::of_screen().convert(pixels, profile_in(asset)).bytes,
                                              pixels.width, pixels.height)}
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
