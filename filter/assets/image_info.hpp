// What a picture's file says of it. Nothing is decoded here.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "filter/model/asset.hpp"

namespace tabook {

/// Completes the sentence "FILE ...".
struct BadImage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Nothing if the bytes are of no bitmap format that we know. Throws BadImage if they are, but are damaged.
std::optional<ImageInfo> read_bitmap_info(std::string_view bytes);

/// What follows the label, in each of a JPEG's segments that begins with it.
std::vector<std::string_view> jpeg_segments(std::string_view bytes, std::string_view label);

std::string extension_for(ImageFormat format);
std::string media_type_for(std::string_view extension);

} // namespace tabook
