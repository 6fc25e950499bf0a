#include "filter/assets/image_info.hpp"

#include "filter/assets/bitmap.hpp"
#include "filter/base/big_endian.hpp"
#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"

#include <libexif/exif-data.h>

#include <algorithm>
#include <array>

namespace tabook {
namespace {

std::optional<ImageFormat> bitmap_format(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG\r\n\x1A\n")) return ImageFormat::png;
    if (bytes.starts_with("\xFF\xD8\xFF")) return ImageFormat::jpeg;
    if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a")) return ImageFormat::gif;
    if (bytes.starts_with("RIFF") && bytes.find("WEBP") == 8) return ImageFormat::webp;
    return std::nullopt;
}

int exif_orientation(std::string_view jpeg) {
    constexpr std::size_t exif_marker = 0xFFE1;
    constexpr std::string_view label("Exif\0\0", 6);
    const std::vector<std::string_view> segments = jpeg_segments(jpeg, exif_marker, label);
    if (segments.empty()) return 1;
    const std::string bytes = cat(label, segments.back());
    const Handle<ExifData, exif_data_unref> exif(
        exif_data_new_from_data(bytes_in(bytes), static_cast<unsigned>(bytes.size())));
    const ExifEntry* entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    const int value =
        entry != nullptr && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get())) : 1;
    return value >= 1 && value <= 8 ? value : 1;
}

} // namespace

std::vector<std::string_view> jpeg_segments(std::string_view bytes, std::size_t marker, std::string_view label) {
    constexpr std::size_t start_of_pixels = 0xFFDA;
    std::vector<std::string_view> found;
    for (std::size_t at = 2; at + 4 <= bytes.size() && number_at(bytes, at, 2) != start_of_pixels;) {
        const bool padding = bytes[at] != '\xFF' || bytes[at + 1] == '\xFF';
        const std::size_t length = padding ? 0 : number_at(bytes, at + 2, 2); // which counts its own two bytes
        if (number_at(bytes, at, 2) == marker && length >= 2 + label.size() && bytes.substr(at + 4).starts_with(label))
            found.push_back(bytes.substr(at + 4, length - 2).substr(label.size()));
        at += padding ? 1 : 2 + length;
    }
    return found;
}

std::optional<ImageInfo> read_bitmap_info(const Asset& asset) {
    const auto format = bitmap_format(asset.bytes);
    if (!format) return std::nullopt;
    const Bitmap pixels = decode_pixels(asset, *format);
    ImageInfo info{*format, static_cast<double>(pixels.width), static_cast<double>(pixels.height),
                   format == ImageFormat::jpeg ? exif_orientation(asset.bytes) : 1, pixels.channels};
    if (info.orientation >= 5) std::swap(info.width, info.height);
    return info;
}

bool is_rare_jpeg(const Asset& asset) {
    if (!asset.image || asset.image->format != ImageFormat::jpeg) return false;
    constexpr std::array<std::size_t, 3> common_frames{0xFFC0, 0xFFC1, 0xFFC2}; // baseline, extended and progressive
    const auto has = [&](std::size_t marker) { return !jpeg_segments(asset.bytes, marker).empty(); };
    return asset.image->channels == 4 || std::ranges::none_of(common_frames, has);
}

std::string extension_for(ImageFormat format) {
    constexpr std::array extensions{"png", "jpg", "gif", "webp", "svg"};
    return extensions.at(static_cast<std::size_t>(format));
}

std::string media_type_for(std::string_view extension) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 17> types{{{"ttf otf woff woff2", "font/"},
                                                                                   {"jpg", "image/jpeg"},
                                                                                   {"svg", "image/svg+xml"},
                                                                                   {"png gif webp", "image/"},
                                                                                   {"mp3", "audio/mpeg"},
                                                                                   {"m4a", "audio/mp4"},
                                                                                   {"ogg oga opus", "audio/ogg"},
                                                                                   {"aac wav flac", "audio/"},
                                                                                   {"mp4 m4v", "video/mp4"},
                                                                                   {"webm", "video/"},
                                                                                   {"ogv", "video/ogg"},
                                                                                   {"mov", "video/quicktime"},
                                                                                   {"pdf", "application/"},
                                                                                   {"epub", "application/epub+zip"},
                                                                                   {"xhtml", "application/xhtml+xml"},
                                                                                   {"html css", "text/"},
                                                                                   {"js", "text/javascript"}}};
    for (const auto& [extensions, type] : types)
        if (among(extension, extensions)) return cat(type, type.ends_with('/') ? extension : "");
    return "application/octet-stream";
}

} // namespace tabook
