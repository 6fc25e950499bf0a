// What an image's header says of it. Nothing is decoded here.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tabook {

enum class ImageFormat { png, jpeg, gif, webp, svg };

struct ImageInfo {
    ImageFormat format{};
    double width = 0; // in pixels, as it is shown
    double height = 0;
    int orientation = 1; // EXIF's: how the stored pixels must be turned
    bool cmyk = false;
};

/// Completes the sentence "FILE ...".
struct BadImage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Nothing if the bytes are of no bitmap format that we know. Throws BadImage if they are, but are damaged.
std::optional<ImageInfo> read_bitmap_info(std::string_view bytes);

std::string extension_for(ImageFormat format);
std::string media_type_for(std::string_view extension);

} // namespace tabook
