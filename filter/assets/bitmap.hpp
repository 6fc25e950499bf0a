// A bitmap's pixels. Each function throws a Refusal for a damaged image.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/model/asset.hpp"

#include <array>
#include <vector>

namespace tabook {

using Pixel = std::array<unsigned char, 4>; // red, green, blue, alpha; the colours are not premultiplied

inline Pixel on_white(Pixel pixel) {
    const auto blend = [&](int colour) {
        return static_cast<unsigned char>(255 - ((255 - colour) * pixel[3] + 127) / 255);
    };
    return {blend(pixel[0]), blend(pixel[1]), blend(pixel[2]), 255};
}

struct Bitmap {
    int width = 0;
    int height = 0;
    std::vector<Pixel> all{};
    std::size_t channels = 0; // of a JPEG

    /// Whether each pixel is its cyan, magenta, yellow and black instead.
    [[nodiscard]] bool is_inked() const { return channels == 4; }
};

/// Whether rows become columns, and whether the stored columns and rows are read backwards.
struct Turning {
    bool sideways = false;
    bool from_right = false;
    bool from_foot = false;
};

/// As they are stored, before EXIF turns them. Of an animation, the first frame.
Bitmap decode_pixels(const Asset& asset, ImageFormat format);
Bitmap turned(Bitmap stored, Turning turning);
/// Empty if it fails.
std::string encode_png(const Bitmap& pixels);
/// `samples` has one or three bytes a pixel. Empty if it is too large.
std::string encode_jpeg(std::string_view samples, int width, int height, int quality = 92);

/// `fault` completes the sentence "FILE ...".
Refusal bad_image(const Asset& asset, std::string_view fault);
[[noreturn]] void refuse_image(const Asset& asset, std::string_view reason);

} // namespace tabook
