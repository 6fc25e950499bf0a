#include "filter/assets/bitmap.hpp"

#include "filter/base/handle.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"

#include <gif_lib.h>
#include <png.h>
#include <turbojpeg.h>
#include <webp/demux.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace tabook {
namespace {

Refusal damaged(const Asset& asset) { return bad_image(asset, "is damaged or cut short"); }

Bitmap blank(const Asset& asset, int width, int height) {
    if (width < 1 || height < 1) throw damaged(asset);
    const std::size_t count = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    if (count > limits::image_pixels)
        refuse_size(asset.place, cat(quote(asset.name), " has more than ", count_of(limits::image_pixels, "pixel")),
                    "scale it down");
    return {width, height, std::vector<Pixel>(count)};
}

unsigned char* bytes_of(Bitmap& bitmap) { return reinterpret_cast<unsigned char*>(bitmap.all.data()); }

Bitmap decode_png(const Asset& asset) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    if (!contains(asset.bytes, "IEND") ||
        png_image_begin_read_from_memory(&image, bytes_in(asset.bytes), asset.bytes.size()) == 0)
        throw damaged(asset);
    const Handle<png_image, png_image_free> cleanup(&image);
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    Bitmap pixels = blank(asset, static_cast<int>(image.width), static_cast<int>(image.height));
    if (png_image_finish_read(&image, nullptr, bytes_of(pixels), 0, nullptr) == 0) refuse_image(asset, image.message);
    return pixels;
}

Bitmap decode_jpeg(const Asset& asset) {
    const Handle<void, tjDestroy> decoder(tjInitDecompress());
    int width = 0;
    int height = 0;
    int sampling = 0;
    int space = 0;
    if (contains(asset.bytes, "\xFF\xD9")) // its end
        tjDecompressHeader3(decoder.get(), bytes_in(asset.bytes), asset.bytes.size(), &width, &height, &sampling,
                            &space);
    const bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
    Bitmap pixels = blank(asset, width, height);
    if (tjDecompress2(decoder.get(), bytes_in(asset.bytes), asset.bytes.size(), bytes_of(pixels), width, 0, height,
                      inks ? TJPF_CMYK : TJPF_RGBA, 0) != 0) {
        // Stray bytes between segments are common and harmless; missing pixels are not.
        const std::string_view message = tjGetErrorStr2(decoder.get());
        if (tjGetErrorCode(decoder.get()) == TJERR_FATAL || contains(ascii_lower(message), "premature"))
            refuse_image(asset, message);
    }
    pixels.channels = inks ? 4 : space == TJCS_GRAY ? 1 : 3;
    if (!inks) return pixels;
    for (Pixel& pixel : pixels.all) // Adobe's convention: 255 is no ink
        for (unsigned char& ink : pixel) ink = static_cast<unsigned char>(255 - ink);
    return pixels;
}

Bitmap decode_webp(const Asset& asset) {
    const WebPData data{bytes_in(asset.bytes), asset.bytes.size()};
    int width = 0;
    int height = 0;
    WebPGetInfo(data.bytes, data.size, &width, &height);
    Bitmap pixels = blank(asset, width, height);
    const Handle<WebPAnimDecoder, WebPAnimDecoderDelete> decoder(
        WebPAnimDecoderNewInternal(&data, nullptr, WEBP_DEMUX_ABI_VERSION));
    WebPAnimInfo info{};
    std::uint8_t* frame = nullptr;
    int time = 0;
    if (!decoder || WebPAnimDecoderGetInfo(decoder.get(), &info) == 0 || std::cmp_not_equal(info.canvas_width, width) ||
        std::cmp_not_equal(info.canvas_height, height) || WebPAnimDecoderGetNext(decoder.get(), &frame, &time) == 0)
        refuse_image(asset, "it is damaged");
    std::memcpy(bytes_of(pixels), frame, pixels.all.size() * sizeof(Pixel));
    return pixels;
}

void close_gif(GifFileType* gif) { DGifCloseFile(gif, nullptr); }

/// Gives giflib its next bytes, from the view that it was opened with.
int feed_gif(GifFileType* gif, GifByteType* into, int wanted) {
    auto& rest = *static_cast<std::string_view*>(gif->UserData);
    const std::size_t count = rest.copy(reinterpret_cast<char*>(into), static_cast<std::size_t>(wanted));
    rest.remove_prefix(count);
    return static_cast<int>(count);
}

/// Skips to the first frame, and returns its transparent colour.
int find_gif_frame(const Asset& asset, GifFileType* gif) {
    GraphicsControlBlock control{0, false, 0, NO_TRANSPARENT_COLOR};
    for (GifRecordType record{}; DGifGetRecordType(gif, &record) == GIF_OK && record != TERMINATE_RECORD_TYPE;) {
        if (record == IMAGE_DESC_RECORD_TYPE && DGifGetImageDesc(gif) == GIF_OK) return control.TransparentColor;
        int code = 0;
        GifByteType* block = nullptr;
        if (record != EXTENSION_RECORD_TYPE || DGifGetExtension(gif, &code, &block) != GIF_OK) break;
        if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) DGifExtensionToGCB(block[0], block + 1, &control);
        while (block != nullptr && DGifGetExtensionNext(gif, &block) == GIF_OK) continue;
    }
    refuse_image(asset, "it holds no picture");
}

Bitmap decode_gif(const Asset& asset) {
    std::string_view rest = asset.bytes;
    const Handle<GifFileType, close_gif> gif(DGifOpen(&rest, feed_gif, nullptr));
    if (!gif) throw damaged(asset);
    Bitmap pixels = blank(asset, gif->SWidth, gif->SHeight);
    const int transparent = find_gif_frame(asset, gif.get());
    const GifImageDesc& frame = gif->Image;
    const ColorMapObject* colours = frame.ColorMap != nullptr ? frame.ColorMap : gif->SColorMap;
    if (colours == nullptr || frame.Width < 1 || frame.Left + frame.Width > gif->SWidth ||
        frame.Top + frame.Height > gif->SHeight)
        refuse_image(asset, "its first frame is damaged");
    std::vector<GifPixelType> row(static_cast<std::size_t>(frame.Width));
    using Passes = std::vector<std::pair<int, int>>; // first row and step
    for (const auto& [first, step] : frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}})
        for (int y = first; y < frame.Height; y += step) {
            if (DGifGetLine(gif.get(), row.data(), frame.Width) != GIF_OK) refuse_image(asset, "it is cut short");
            auto out = pixels.all.begin() + std::ptrdiff_t{frame.Top + y} * gif->SWidth + frame.Left;
            for (const int index : row) {
                const GifColorType colour = colours->Colors[std::min(index, colours->ColorCount - 1)];
                *out++ = {colour.Red, colour.Green, colour.Blue,
                          static_cast<unsigned char>(index == transparent ? 0 : 255)};
            }
        }
    return pixels;
}

} // namespace

Refusal bad_image(const Asset& asset, std::string_view fault) {
    return {{Problem::bad_image, asset.place, cat(quote(asset.name), ' ', fault),
             "save it again as PNG, JPEG, GIF, WebP or plain SVG"}};
}

void refuse_image(const Asset& asset, std::string_view reason) {
    throw bad_image(asset, cat("cannot be decoded: ", reason));
}

Bitmap decode_pixels(const Asset& asset, ImageFormat format) {
    switch (format) {
    case ImageFormat::png: return decode_png(asset);
    case ImageFormat::jpeg: return decode_jpeg(asset);
    case ImageFormat::gif: return decode_gif(asset);
    default: return decode_webp(asset);
    }
}

Bitmap turned(Bitmap stored, Turning turning) {
    const auto [sideways, from_right, from_foot] = turning;
    if (!sideways && !from_right && !from_foot) return stored;
    Bitmap shown{sideways ? stored.height : stored.width, sideways ? stored.width : stored.height, {}, stored.channels};
    shown.all.reserve(stored.all.size());
    for (long y = 0; y < shown.height; ++y)
        for (long x = 0; x < shown.width; ++x) {
            const long column = sideways ? y : x;
            const long row = sideways ? x : y;
            shown.all.push_back(stored.all.begin()[(from_foot ? stored.height - 1 - row : row) * stored.width +
                                                   (from_right ? stored.width - 1 - column : column)]);
        }
    return shown;
}

std::string encode_jpeg(std::string_view samples, int width, int height, int quality) {
    const bool grey = std::ssize(samples) == static_cast<long>(width) * height;
    const int sampling = grey ? TJSAMP_GRAY : TJSAMP_444;
    const Handle<void, tjDestroy> encoder(tjInitCompress());
    unsigned long size = tjBufSize(width, height, sampling);
    std::string bytes(size, '\0');
    auto* out = bytes_out(bytes);
    const int status = tjCompress2(encoder.get(), bytes_in(samples), width, 0, height, grey ? TJPF_GRAY : TJPF_RGB,
                                   &out, &size, sampling, quality, TJFLAG_NOREALLOC);
    return bytes.substr(0, status == 0 ? size : 0);
}

std::string encode_png(const Bitmap& pixels) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = static_cast<png_uint_32>(pixels.width);
    image.height = static_cast<png_uint_32>(pixels.height);
    image.format = PNG_FORMAT_RGBA;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    const bool written = png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.all.data(), 0, nullptr) != 0;
    return bytes.substr(0, written ? size : 0);
}

} // namespace tabook
