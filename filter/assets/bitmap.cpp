#include "filter/assets/bitmap.hpp"

#include "filter/assets/gif.hpp"
#include "filter/base/diagnostic.hpp"
#include "filter/base/handle.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"

#include <png.h>
#include <turbojpeg.h>
#include <webp/demux.h>

#include <algorithm>
#include <cstring>

namespace tabook {
namespace {

Bitmap blank(const Asset& asset, int width, int height) {
    const std::size_t count = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    if (count > limits::image_pixels) refuse_image(asset, "it is too large");
    return {width, height, std::vector<Pixel>(count)};
}

unsigned char* bytes_of(Bitmap& bitmap) { return reinterpret_cast<unsigned char*>(bitmap.all.data()); }

Bitmap decode_png(const Asset& asset) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    if (png_image_begin_read_from_memory(&image, bytes_in(asset.bytes), asset.bytes.size()) == 0)
        refuse_image(asset, image.message);
    const Handle<png_image, png_image_free> cleanup(&image);
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    Bitmap pixels = blank(asset, static_cast<int>(image.width), static_cast<int>(image.height));
    if (png_image_finish_read(&image, nullptr, bytes_of(pixels), 0, nullptr) == 0) refuse_image(asset, image.message);
    return pixels;
}

Bitmap decode_jpeg(const Asset& asset, int shrink) {
    const Handle<void, tjDestroy> decoder(tjInitDecompress());
    int width = 0;
    int height = 0;
    int sampling = 0;
    int space = 0;
    const auto check = [&](int status) {
        // Stray bytes between segments are common and harmless; missing pixels are not.
        const std::string_view message = status == 0 ? "" : tjGetErrorStr2(decoder.get());
        if (status != 0 &&
            (tjGetErrorCode(decoder.get()) == TJERR_FATAL || contains(ascii_lower(message), "premature")))
            refuse_image(asset, message);
    };
    check(tjDecompressHeader3(decoder.get(), bytes_in(asset.bytes), asset.bytes.size(), &width, &height, &sampling,
                              &space));
    width = (width + shrink - 1) / shrink;
    height = (height + shrink - 1) / shrink;
    const bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
    Bitmap pixels = blank(asset, width, height);
    check(tjDecompress2(decoder.get(), bytes_in(asset.bytes), asset.bytes.size(), bytes_of(pixels), width, 0, height,
                        inks ? TJPF_CMYK : TJPF_RGBA, 0));
    if (!inks) return pixels;
    for (Pixel& pixel : pixels.all) { // Adobe's convention: 255 is no ink
        for (std::size_t i = 0; i < 3; ++i) pixel.at(i) = static_cast<unsigned char>(pixel.at(i) * pixel[3] / 255);
        pixel[3] = 255;
    }
    return pixels;
}

Bitmap decode_webp(const Asset& asset) {
    const WebPData data{bytes_in(asset.bytes), asset.bytes.size()};
    const Handle<WebPAnimDecoder, WebPAnimDecoderDelete> decoder(
        WebPAnimDecoderNewInternal(&data, nullptr, WEBP_DEMUX_ABI_VERSION));
    WebPAnimInfo info{};
    std::uint8_t* frame = nullptr;
    int time = 0;
    if (!decoder || WebPAnimDecoderGetInfo(decoder.get(), &info) == 0 ||
        WebPAnimDecoderGetNext(decoder.get(), &frame, &time) == 0)
        refuse_image(asset, "it is damaged");
    Bitmap pixels = blank(asset, static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height));
    std::memcpy(bytes_of(pixels), frame, pixels.all.size() * sizeof(Pixel));
    return pixels;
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
    const Gif gif = open_gif(rest);
    if (!gif) refuse_image(asset, "its header is damaged");
    const int transparent = find_gif_frame(asset, gif.get());
    const GifImageDesc& frame = gif->Image;
    const ColorMapObject* colours = frame.ColorMap != nullptr ? frame.ColorMap : gif->SColorMap;
    if (colours == nullptr || frame.Width < 1 || frame.Left + frame.Width > gif->SWidth ||
        frame.Top + frame.Height > gif->SHeight)
        refuse_image(asset, "its first frame is damaged");
    Bitmap pixels = blank(asset, gif->SWidth, gif->SHeight);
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

void refuse_image(const Asset& asset, std::string_view reason) {
    throw Refusal{{Problem::bad_image, asset.place, cat(quote(asset.name), " cannot be decoded: ", reason),
                   "save it again as PNG, JPEG, GIF, WebP or plain SVG"}};
}

Bitmap decode_pixels(const Asset& asset) {
    switch (asset.image->format) {
    case ImageFormat::png: return decode_png(asset);
    case ImageFormat::jpeg: return decode_jpeg(asset, 1);
    case ImageFormat::gif: return decode_gif(asset);
    default: return decode_webp(asset);
    }
}

void check_bitmap(const Asset& asset) {
    if (asset.image->format == ImageFormat::jpeg)
        decode_jpeg(asset, 8);
    else
        decode_pixels(asset);
}

} // namespace tabook
