#include "formats/images/decode.hpp"

#include "filter/base/text.hpp"
#include "formats/bytes/late_library.hpp"

#include <librsvg/rsvg.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace tabook {
namespace {

/// Cairo's surfaces have at most this many pixels on a side.
constexpr int longest_side = 32767;

} // namespace

Surface decode_bitmap(const Asset& asset) {
    const Bitmap bitmap = shrunk(decode_pixels(asset), longest_side);
    Surface surface(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, bitmap.width, bitmap.height));
    if (cairo_surface_status(surface.get()) != CAIRO_STATUS_SUCCESS) refuse_image(asset, "it is too large");
    auto* out = reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface.get()));
    for (const Pixel& pixel : bitmap.all) {
        const auto scaled = [&](std::size_t i) { return (pixel[i] * pixel[3] + 127U) / 255U; };
        *out++ = std::uint32_t{pixel[3]} << 24U | scaled(0) << 16U | scaled(1) << 8U | scaled(2);
    }
    cairo_surface_mark_dirty(surface.get());
    return surface;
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
    const double scale = std::min(1.0, longest_side / std::max(width, height));
    width = std::max(1.0, std::round(width * scale));
    height = std::max(1.0, std::round(height * scale));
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
