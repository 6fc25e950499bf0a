#include "formats/pdf/write/pictures.hpp"

#include "filter/assets/image_info.hpp"
#include "filter/base/text.hpp"
#include "formats/images/convert.hpp"
#include "formats/page/printers.hpp"
#include "formats/pdf/write/drawings.hpp"

#include <algorithm>

namespace tabook {
namespace {

std::string image_entries(double width, double height, std::size_t channels) {
    return cat("/Type/XObject/Subtype/Image/BitsPerComponent 8/Width ", pdf_numbers({width}), "/Height ",
               pdf_numbers({height}), "/ColorSpace/Device",
               channels == 1   ? "Gray"
               : channels == 3 ? "RGB"
                               : "CMYK");
}

} // namespace

ObjectId Pictures::add_pixels(const Asset& asset, Bitmap pixels, const std::string& profile) {
    std::string mask;
    const bool opaque =
        pixels.is_inked() || std::ranges::all_of(pixels.all, [](const Pixel& pixel) { return pixel[3] == 255; });
    if (!opaque && press_) std::ranges::transform(pixels.all, pixels.all.begin(), on_white);
    if (!opaque && !press_) {
        std::string alpha(pixels.all.size(), '\0');
        std::ranges::transform(pixels.all, alpha.begin(),
                               [](const Pixel& pixel) { return static_cast<char>(pixel[3]); });
        mask = "/SMask " + reference(file_.add_compressed(image_entries(pixels.width, pixels.height, 1), alpha));
    }
    const Samples samples = colours_.convert(pixels, profile);
    if (samples.limited && pixels.is_inked())
        job_.diagnostics.add(
            Problem::ignored, asset.place,
            cat(quote(asset.name), " has more ink than the printer takes, so its darkest colours get less"),
            cat("to choose them yourself, keep the four inks within ",
                decimal(100 * printer_of(job_.book.settings).ink_limit, 0), "% together"));
    const std::string entries = image_entries(pixels.width, pixels.height, samples.channels) + mask;
    // A photograph stays a JPEG, but for one in four inks, whose errors could pass the limit on ink.
    const std::string jpeg = asset.image->format == ImageFormat::jpeg && samples.channels < 4
                                 ? encode_jpeg(samples.bytes, pixels.width, pixels.height)
                                 : "";
    return jpeg.empty() ? file_.add_compressed(entries, samples.bytes)
                        : file_.put_stream(file_.reserve(), entries + "/Filter/DCTDecode", jpeg);
}

ObjectId Pictures::add(const Asset& asset, double longest) {
    constexpr double most_pixels = 8000; // on the longer side of a drawing
    const ImageInfo& info = *asset.image;
    if (info.format == ImageFormat::svg)
        if (const auto drawing = add_drawing(asset, colours_, press_, file_)) return *drawing;
    const std::string profile = profile_in(asset);
    const bool fits = info.channels == 1 || (info.channels == 3 && colours_.inks() == Inks::rgb);
    if (info.format == ImageFormat::jpeg && fits && !is_rare_jpeg(asset) && profile.empty() && info.orientation == 1)
        return file_.put_stream(
            file_.reserve(), image_entries(info.width, info.height, info.channels) + "/Filter/DCTDecode", asset.bytes);
    return add_pixels(asset, upright_pixels(asset, std::clamp(2 * press_dpi * longest / inch, 1500.0, most_pixels)),
                      profile);
}

void Pictures::check_sharpness(const Fixture::Picture& picture, double width) const {
    const Asset& asset = job_.book.assets[picture.asset];
    if (const double dpi = inch * asset.image->width / width;
        asset.image->format != ImageFormat::svg && dpi < press_dpi - 0.5)
        job_.diagnostics.add(
            Problem::low_resolution, picture.place,
            cat(quote(asset.name), " prints at ", decimal(dpi, 0), " dpi, and printers ask for ", press_dpi),
            cat("make it at least ", decimal(width * press_dpi / inch + 0.5, 0), " pixels wide",
                picture.plate ? "" : ", or give it a smaller width"));
}

void Pictures::show(const Fixture::Picture& picture, const Box& box, std::string& out) {
    const Asset& asset = job_.book.assets[picture.asset];
    const double ratio = asset.image->width / asset.image->height;
    const double width = picture.fills ? std::max(box.width, box.height * ratio) : box.width;
    const double height = picture.fills ? width / ratio : box.height;
    if (press_) check_sharpness(picture, width);
    if (!objects_.contains(picture.asset)) objects_[picture.asset] = add(asset, std::max(width, height));
    append(out, "q ", picture.fills ? pdf_numbers({box.x, box.y, box.width, box.height}) + "re W n " : "",
           pdf_numbers({width, 0, 0, -height, box.x + (box.width - width) / 2, box.y + (box.height + height) / 2}),
           "cm/X", objects_[picture.asset], " Do Q\n");
}

std::string Pictures::entries() const {
    std::string all;
    for (const auto& [asset, id] : objects_) append(all, "/X", id, ' ', reference(id));
    return all;
}

} // namespace tabook
