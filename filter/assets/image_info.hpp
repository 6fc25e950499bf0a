// What a picture's file says of it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "filter/model/asset.hpp"

namespace tabook {

/// Nothing if the bytes are of no bitmap format that we know. It reads all the pixels, and throws a Refusal if they are
/// damaged, so that `check` and every edition agree.
std::optional<ImageInfo> read_bitmap_info(const Asset& asset);

/// What follows the label, in each of a JPEG's segments that has this marker and begins with it.
std::vector<std::string_view> jpeg_segments(std::string_view bytes, std::size_t marker, std::string_view label = {});
/// Whether it is a JPEG that many viewers cannot show: in CMYK, or with arithmetic or lossless coding.
bool is_rare_jpeg(const Asset& asset);

std::string extension_for(ImageFormat format);
std::string media_type_for(std::string_view extension);

} // namespace tabook
