#include "formats/images/svg.hpp"

#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"

#include <cairo-pdf.h>
#include <librsvg/rsvg.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace tabook {
namespace {

using Surface = Handle<cairo_surface_t, cairo_surface_destroy>;

void draw(const Asset& asset, cairo_surface_t* surface, double width, double height) {
    const Handle<cairo_t, cairo_destroy> canvas(cairo_create(surface));
    GError* error = nullptr;
    // Without a base address, librsvg loads no other file.
    if (RsvgHandle* svg = rsvg_handle_new_from_data(bytes_in(asset.bytes), asset.bytes.size(), &error)) {
        const RsvgRectangle box{0, 0, asset.image->width, asset.image->height};
        cairo_scale(canvas.get(), width / box.width, height / box.height);
        rsvg_handle_set_dpi(svg, 96);
        rsvg_handle_render_document(svg, canvas.get(), &box, &error);
        g_object_unref(svg);
    }
    if (const Handle<GError, g_error_free> fault(error); fault) refuse_image(asset, fault->message);
    if (const cairo_status_t status = cairo_status(canvas.get()); status != CAIRO_STATUS_SUCCESS)
        refuse_image(asset, cairo_status_to_string(status));
}

/// Cairo's pixel is one number, with the colours multiplied by the alpha.
Pixel from_cairo(std::uint32_t argb) {
    const unsigned alpha = argb >> 24U;
    const auto colour = [&](unsigned shift) {
        return static_cast<unsigned char>(
            alpha == 0 ? 0 : std::min(255U, ((argb >> shift & 255U) * 255 + alpha / 2) / alpha));
    };
    return {colour(16), colour(8), colour(0), static_cast<unsigned char>(alpha)};
}

} // namespace

Bitmap svg_pixels(const Asset& asset, double longest) {
    const double scale = longest / std::max(asset.image->width, asset.image->height);
    const auto pixels = [&](double length) { return std::max(1, static_cast<int>(std::lround(length * scale))); };
    Bitmap bitmap{pixels(asset.image->width), pixels(asset.image->height)};
    bitmap.all.resize(static_cast<std::size_t>(bitmap.width) * static_cast<std::size_t>(bitmap.height));
    const Surface surface(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(bitmap.all.data()),
                                                              CAIRO_FORMAT_ARGB32, bitmap.width, bitmap.height,
                                                              4 * bitmap.width));
    draw(asset, surface.get(), bitmap.width, bitmap.height);
    cairo_surface_finish(surface.get());
    for (Pixel& pixel : bitmap.all) pixel = from_cairo(std::bit_cast<std::uint32_t>(pixel));
    return bitmap;
}

std::string svg_as_pdf(const Asset& asset, double width, double height) {
    std::string bytes;
    const auto write = [](void* out, const unsigned char* data, unsigned size) {
        static_cast<std::string*>(out)->append(reinterpret_cast<const char*>(data), size);
        return CAIRO_STATUS_SUCCESS;
    };
    const Surface surface(cairo_pdf_surface_create_for_stream(write, &bytes, width, height));
    cairo_pdf_surface_restrict_to_version(surface.get(), CAIRO_PDF_VERSION_1_4);
    draw(asset, surface.get(), width, height);
    cairo_surface_finish(surface.get());
    return bytes;
}

} // namespace tabook
