#include "formats/images/decode.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "formats/bytes/late_library.hpp"

#include <gif_lib.h>
#include <librsvg/rsvg.h>
#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace tabook {
namespace {

using Pixel = std::array<unsigned char, 4>; // red, green, blue, alpha; the colours are not premultiplied

struct Pixels {
    Surface surface;
    std::span<Pixel> all;

    Pixels(const Asset& asset, int width, int height) {
        if (static_cast<std::size_t>(width) * static_cast<std::size_t>(height) <= limits::image_pixels)
            surface.reset(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height));
        if (!surface || cairo_surface_status(surface.get()) != CAIRO_STATUS_SUCCESS)
            refuse_image(asset, "it is too large");
        all = {reinterpret_cast<Pixel*>(cairo_image_surface_get_data(surface.get())),
               static_cast<std::size_t>(width) * static_cast<std::size_t>(height)};
    }

    [[nodiscard]] unsigned char* bytes() const { return reinterpret_cast<unsigned char*>(all.data()); }

    /// Puts the pixels into Cairo's own form.
    Surface finish() && {
        for (Pixel& pixel : all) {
            const auto scaled = [&](std::size_t i) { return (pixel[i] * pixel[3] + 127U) / 255U; };
            const std::uint32_t packed =
                std::uint32_t{pixel[3]} << 24U | scaled(0) << 16U | scaled(1) << 8U | scaled(2);
            std::memcpy(pixel.data(), &packed, sizeof packed);
        }
        cairo_surface_mark_dirty(surface.get());
        return std::move(surface);
    }
};

Pixels decode_png(const Asset& asset) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    const Handle<png_image, png_image_free> cleanup(&image);
    if (png_image_begin_read_from_memory(&image, bytes_in(asset.bytes), asset.bytes.size()) == 0)
        refuse_image(asset, image.message);
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    Pixels pixels(asset, static_cast<int>(image.width), static_cast<int>(image.height));
    if (png_image_finish_read(&image, nullptr, pixels.bytes(), 0, nullptr) == 0) refuse_image(asset, image.message);
    return pixels;
}

Pixels decode_jpeg(const Asset& asset) {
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
    const bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
    Pixels pixels(asset, width, height);
    check(tjDecompress2(decoder.get(), bytes_in(asset.bytes), asset.bytes.size(), pixels.bytes(), width, 0, height,
                        inks ? TJPF_CMYK : TJPF_RGBA, 0));
    if (!inks) return pixels;
    for (Pixel& pixel : pixels.all) { // Adobe's convention: 255 is no ink
        for (std::size_t i = 0; i < 3; ++i) pixel.at(i) = static_cast<unsigned char>(pixel.at(i) * pixel[3] / 255);
        pixel[3] = 255;
    }
    return pixels;
}

Pixels decode_webp(const Asset& asset) {
    const auto width = static_cast<int>(asset.image->width);
    Pixels pixels(asset, width, static_cast<int>(asset.image->height));
    if (WebPDecodeRGBAInto(bytes_in(asset.bytes), asset.bytes.size(), pixels.bytes(), pixels.all.size_bytes(),
                           4 * width) == nullptr)
        refuse_image(asset, "it is damaged, or animated");
    return pixels;
}

void close_gif(GifFileType* gif) { DGifCloseFile(gif, nullptr); }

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

Pixels decode_gif(const Asset& asset) {
    std::string_view rest = asset.bytes;
    const auto read = [](GifFileType* gif, GifByteType* into, int wanted) {
        auto& left = *static_cast<std::string_view*>(gif->UserData);
        const std::size_t count = left.copy(reinterpret_cast<char*>(into), static_cast<std::size_t>(wanted));
        left.remove_prefix(count);
        return static_cast<int>(count);
    };
    const Handle<GifFileType, close_gif> gif(DGifOpen(&rest, read, nullptr));
    if (!gif) refuse_image(asset, "its header is damaged");
    const int transparent = find_gif_frame(asset, gif.get());
    const GifImageDesc& frame = gif->Image;
    const ColorMapObject* colours = frame.ColorMap != nullptr ? frame.ColorMap : gif->SColorMap;
    if (colours == nullptr || frame.Width < 1 || frame.Left + frame.Width > gif->SWidth ||
        frame.Top + frame.Height > gif->SHeight)
        refuse_image(asset, "its first frame is damaged");
    Pixels pixels(asset, gif->SWidth, gif->SHeight);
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

Surface decode_bitmap(const Asset& asset) {
    switch (asset.image->format) {
    case ImageFormat::png: return decode_png(asset).finish();
    case ImageFormat::jpeg: return decode_jpeg(asset).finish();
    case ImageFormat::gif: return decode_gif(asset).finish();
    default: return decode_webp(asset).finish();
    }
}

void paint_bitmap(cairo_t* canvas, cairo_surface_t* pixels, int orientation, double width, double height) {
    // For each EXIF orientation, the map from the stored unit square to the shown one.
    constexpr std::array<cairo_matrix_t, 8> turns{{{1, 0, 0, 1, 0, 0},
                                                   {-1, 0, 0, 1, 1, 0},
                                                   {-1, 0, 0, -1, 1, 1},
                                                   {1, 0, 0, -1, 0, 1},
                                                   {0, 1, 1, 0, 0, 0},
                                                   {0, 1, -1, 0, 1, 0},
                                                   {0, -1, -1, 0, 1, 1},
                                                   {0, -1, 1, 0, 0, 1}}};
    cairo_save(canvas);
    cairo_scale(canvas, width, height);
    cairo_transform(canvas, &turns.at(static_cast<std::size_t>(orientation - 1)));
    cairo_scale(canvas, 1.0 / cairo_image_surface_get_width(pixels), 1.0 / cairo_image_surface_get_height(pixels));
    cairo_set_source_surface(canvas, pixels, 0, 0);
    cairo_paint(canvas);
    cairo_restore(canvas);
}

void draw_svg(cairo_t* canvas, const Asset& asset, double width, double height) {
    static const LateLibrary rsvg(TABOOK_RSVG_LIBRARY, "librsvg2-2");
    GError* error = nullptr;
    // Without a base address, librsvg loads no other file.
    RsvgHandle* svg = TABOOK_LATE(rsvg, rsvg_handle_new_from_data)(bytes_in(asset.bytes), asset.bytes.size(), &error);
    if (svg != nullptr) {
        const RsvgRectangle box{0, 0, asset.image->width, asset.image->height};
        cairo_save(canvas);
        cairo_scale(canvas, width / box.width, height / box.height);
        cairo_rectangle(canvas, 0, 0, box.width, box.height);
        cairo_clip(canvas);
        TABOOK_LATE(rsvg, rsvg_handle_set_dpi)(svg, 96);
        TABOOK_LATE(rsvg, rsvg_handle_render_document)(svg, canvas, &box, &error);
        cairo_restore(canvas);
        TABOOK_LATE(rsvg, g_object_unref)(svg);
    }
    if (const Handle<GError, g_error_free> fault(error); fault) refuse_image(asset, fault->message);
}

Surface rasterise(const Asset& asset, double width, double height, bool transparent) {
    width = std::max(1.0, std::round(width));
    height = std::max(1.0, std::round(height));
    Surface surface(cairo_image_surface_create(transparent ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24,
                                               static_cast<int>(width), static_cast<int>(height)));
    const Canvas canvas(cairo_create(surface.get()));
    cairo_set_source_rgba(canvas.get(), 1, 1, 1, transparent ? 0 : 1);
    cairo_paint(canvas.get());
    if (asset.image->format == ImageFormat::svg)
        draw_svg(canvas.get(), asset, width, height);
    else
        paint_bitmap(canvas.get(), decode_bitmap(asset).get(), asset.image->orientation, width, height);
    if (cairo_status(canvas.get()) != CAIRO_STATUS_SUCCESS)
        refuse_image(asset, cairo_status_to_string(cairo_status(canvas.get())));
    cairo_surface_flush(surface.get());
    return surface;
}

} // namespace tabook
