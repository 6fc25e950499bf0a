#include "filter/assets/image_info.hpp"

#include "filter/base/big_endian.hpp"
#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"

#include <libexif/exif-data.h>
#include <turbojpeg.h>

#include <array>

namespace tabook {
namespace {

[[noreturn]] void damaged() { throw BadImage("is damaged or cut short"); }

unsigned big_endian(std::string_view bytes, std::size_t at, std::size_t size) {
    if (at + size > bytes.size()) damaged();
    return static_cast<unsigned>(number_at(bytes, at, size));
}

int exif_orientation(std::string_view segment) {
    const Handle<ExifData, exif_data_unref> exif(
        exif_data_new_from_data(bytes_in(segment), static_cast<unsigned>(segment.size())));
    const ExifEntry* entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    const int value =
        entry != nullptr && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get())) : 1;
    return value >= 1 && value <= 8 ? value : 1;
}

ImageInfo jpeg_info(std::string_view bytes) {
    ImageInfo info{ImageFormat::jpeg};
    for (std::size_t at = 2;;) {
        if (big_endian(bytes, at, 1) != 0xFF) damaged();
        const unsigned marker = big_endian(bytes, at + 1, 1);
        if (marker == 0xFF) {
            ++at;
            continue;
        }
        if (marker == 0xDA) { // the pixels
            if (bytes.find("\xFF\xD9", at) == npos) damaged();
            break;
        }
        const std::size_t length = big_endian(bytes, at + 2, 2);
        if (marker == 0xE1 && length > 8 && bytes.substr(at + 4).starts_with("Exif"))
            info.orientation = exif_orientation(bytes.substr(at + 4, length - 2));
        if ((marker & 0xF0U) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC) {
            info.height = big_endian(bytes, at + 5, 2);
            info.width = big_endian(bytes, at + 7, 2);
            info.channels = big_endian(bytes, at + 9, 1);
        }
        at += 2 + length;
    }
    if (info.orientation >= 5) std::swap(info.width, info.height);
    return info;
}

std::optional<ImageInfo> read_header(std::string_view bytes) {
    const auto number = [&](std::size_t at, std::size_t size) {
        return static_cast<double>(big_endian(bytes, at, size));
    };
    if (bytes.starts_with("\x89PNG\r\n\x1A\n")) {
        if (bytes.rfind("IEND") == npos) damaged();
        return ImageInfo{ImageFormat::png, number(16, 4), number(20, 4)};
    }
    if (bytes.starts_with("\xFF\xD8\xFF")) return jpeg_info(bytes);
    if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a"))
        return ImageInfo{ImageFormat::gif, number(6, 1) + 256 * number(7, 1), number(8, 1) + 256 * number(9, 1)};
    if (!bytes.starts_with("RIFF") || bytes.find("WEBP") != 8) return std::nullopt;
    int width = 0;
    int height = 0;
    WebPGetInfo(bytes_in(bytes), bytes.size(), &width, &height);
    return ImageInfo{ImageFormat::webp, static_cast<double>(width), static_cast<double>(height)};
}

} // namespace

std::optional<ImageInfo> read_bitmap_info(std::string_view bytes) {
    const auto info = read_header(bytes);
    if (info && (info->width < 1 || info->height < 1)) damaged();
    return info;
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
