// A file that a book brings along.
#pragma once

#include "filter/base/source.hpp"

#include <optional>
#include <string>

namespace tabook {

enum class ImageFormat { png, jpeg, gif, webp, svg };

struct ImageInfo {
    ImageFormat format{};
    double width = 0; // in pixels, as it is shown
    double height = 0;
    int orientation = 1;      // EXIF's: how the stored pixels must be turned
    std::size_t channels = 0; // of a JPEG
};

struct Asset {
    std::string name{}; // relative to the book's folder where it can be: the same on every machine
    fs::path path{};
    std::string bytes{};
    std::string extension{};
    std::optional<ImageInfo> image{};
    Place place{}; // its first use
};

} // namespace tabook
