#include "formats/images/colours.hpp"

#include "filter/assets/image_info.hpp"
#include "filter/base/big_endian.hpp"
#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"
#include "formats/bytes/deflate.hpp"

#include <lcms2.h>

#include <algorithm>
#include <cmath>

namespace tabook {
namespace {

using Profile = Handle<void, cmsCloseProfile>;
using Transform = Handle<void, cmsDeleteTransform>;

std::string jpeg_profile(std::string_view bytes) {
    constexpr std::size_t marker = 0xFFE2;
    constexpr std::size_t numbering = 3; // a null, the part's number and the count of parts
    std::string profile;
    for (const std::string_view part : jpeg_segments(bytes, marker, "ICC_PROFILE"))
        profile += part.substr(std::min(numbering, part.size()));
    return profile;
}

std::string png_profile(std::string_view bytes) {
    constexpr std::size_t largest = 4'000'000;
    for (std::size_t at = 8; at + 12 < bytes.size(); at += 12 + number_at(bytes, at, 4))
        if (const std::string_view chunk = bytes.substr(at + 8, number_at(bytes, at, 4));
            bytes.substr(at + 4, 4) == "iCCP")
            return inflated(chunk.substr(std::min(chunk.find('\0') + 2, chunk.size())), largest);
    return {};
}

std::size_t channels_of(Inks inks) { return inks == Inks::grey ? 1 : inks == Inks::rgb ? 3 : 4; }

cmsHPROFILE grey_profile() {
    const Handle<cmsToneCurve, cmsFreeToneCurve> curve(cmsBuildGamma(nullptr, 2.2));
    return cmsCreateGrayProfile(cmsD50_xyY(), curve.get());
}

cmsHPROFILE press_profile(const std::vector<fs::path>& data_folders) {
    for (const fs::path& folder : data_folders)
        if (cmsHPROFILE profile =
                cmsOpenProfileFromFile((folder / "color/icc/ghostscript/default_cmyk.icc").string().c_str(), "r"))
            return profile;
    throw Failure(
        "this printer asks for CMYK, and no colour profile for that is installed\ninstall the package libgs-common");
}

/// What browsers show for inks that have no profile.
std::vector<Pixel> light_through(std::span<const Pixel> inks) {
    std::vector<Pixel> light(inks.begin(), inks.end());
    for (Pixel& pixel : light) {
        const int paper = 255 - pixel[3];
        for (std::size_t i = 0; i < 3; ++i) pixel.at(i) = static_cast<unsigned char>((255 - pixel.at(i)) * paper / 255);
        pixel[3] = 255;
    }
    return light;
}

cmsHTRANSFORM transform_between(cmsHPROFILE from, cmsHPROFILE to, Inks inks) {
    return cmsCreateTransform(from, cmsGetColorSpace(from) == cmsSigCmykData ? TYPE_CMYK_8 : TYPE_RGBA_8, to,
                              inks == Inks::grey  ? TYPE_GRAY_8
                              : inks == Inks::rgb ? TYPE_RGB_8
                                                  : TYPE_CMYK_8,
                              INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_BLACKPOINTCOMPENSATION);
}

/// Takes from cyan, magenta and yellow alike, and leaves the black. Returns whether it took any.
bool limit_ink(std::span<unsigned char> inks, int limit) {
    bool taken = false;
    for (std::size_t at = 0; at < inks.size(); at += 4) {
        const int coloured = inks[at] + inks[at + 1] + inks[at + 2];
        if (coloured + inks[at + 3] <= limit) continue;
        for (unsigned char& ink : inks.subspan(at, 3))
            ink = static_cast<unsigned char>(ink * (limit - inks[at + 3]) / coloured);
        taken = true;
    }
    return taken;
}

} // namespace

std::string profile_in(const Asset& asset) {
    const ImageFormat format = asset.image->format;
    std::string profile = format == ImageFormat::jpeg  ? jpeg_profile(asset.bytes)
                          : format == ImageFormat::png ? png_profile(asset.bytes)
                                                       : "";
    const std::string space = profile.size() > 20 ? profile.substr(16, 4) : "";
    const bool fits = asset.image->channels == 4 ? space == "CMYK" : space == "RGB " && !contains(profile, "sRGB");
    return fits ? profile : "";
}

Colours::Colours(Inks inks, double ink_limit, const std::vector<fs::path>& data_folders)
    : inks_(inks), ink_limit_(ink_limit) {
    output_ = Profile(inks == Inks::grey  ? grey_profile()
                      : inks == Inks::rgb ? cmsCreate_sRGBProfile()
                                          : press_profile(data_folders));
    if (inks == Inks::rgb) return;
    from_srgb_ = Transform(transform_between(Profile(cmsCreate_sRGBProfile()).get(), output_.get(), inks));
    if (!from_srgb_) throw Failure("the colour profile for CMYK is damaged\ninstall the package libgs-common again");
}

Samples Colours::from_light(std::span<const Pixel> pixels, void* profile) const {
    const bool grey =
        std::ranges::all_of(pixels, [](const Pixel& pixel) { return pixel[0] == pixel[1] && pixel[1] == pixel[2]; });
    Samples samples{.channels = grey ? 1 : channels_of(inks_)};
    samples.bytes.resize(samples.channels * pixels.size());
    unsigned char* out = bytes_out(samples.bytes);
    const Transform from_own(profile != nullptr ? transform_between(profile, output_.get(), inks_) : nullptr);
    if (void* transform = from_own ? from_own.get() : from_srgb_.get(); transform != nullptr && !grey)
        cmsDoTransform(transform, pixels.data(), out, static_cast<unsigned>(pixels.size()));
    else
        for (const Pixel& pixel : pixels) out = std::copy_n(pixel.begin(), samples.channels, out);
    return samples;
}

Samples Colours::from_inks(std::span<const Pixel> pixels, void* profile) const {
    Samples samples{std::string(channels_of(inks_) * pixels.size(), '\0'), channels_of(inks_)};
    if (inks_ == Inks::cmyk) {
        unsigned char* out = bytes_out(samples.bytes);
        for (const Pixel& pixel : pixels) out = std::ranges::copy(pixel, out).out;
        return samples;
    }
    // A profile would make a dark grey of line art in black ink.
    const bool black =
        std::ranges::all_of(pixels, [](const Pixel& pixel) { return pixel[0] + pixel[1] + pixel[2] == 0; });
    const Transform own(profile != nullptr && !black ? transform_between(profile, output_.get(), inks_) : nullptr);
    if (!own) return from_light(light_through(pixels), nullptr);
    cmsDoTransform(own.get(), pixels.data(), samples.bytes.data(), static_cast<unsigned>(pixels.size()));
    return samples;
}

Samples Colours::convert(const Bitmap& pixels, std::string_view profile) const {
    const Profile own(profile.empty() ? nullptr
                                      : cmsOpenProfileFromMem(profile.data(), static_cast<unsigned>(profile.size())));
    Samples samples = pixels.is_inked() ? from_inks(pixels.all, own.get()) : from_light(pixels.all, own.get());
    if (samples.channels == 4)
        samples.limited = limit_ink({bytes_out(samples.bytes), samples.bytes.size()},
                                    static_cast<int>(std::lround(255 * ink_limit_)));
    return samples;
}

} // namespace tabook
