#include "formats/pdf/write/painter.hpp"

#include "filter/base/text.hpp"
#include "filter/model/address.hpp"
#include "formats/compose/chapter.hpp"
#include "formats/compose/metadata.hpp"
#include "formats/images/decode.hpp"

#include <cairo-ft.h>
#include <cairo-pdf.h>

#include <algorithm>

namespace tabook {
namespace {

constexpr double press_dpi = 300;

cairo_font_face_t* open_face(const Face& face) {
    const Handle<FcPattern, FcPatternDestroy> pattern(FcPatternCreate());
    FcPatternAddString(pattern.get(), FC_FILE, reinterpret_cast<const FcChar8*>(face.file.c_str()));
    FcPatternAddInteger(pattern.get(), FC_INDEX, face.index);
    FcPatternAddBool(pattern.get(), FC_HINTING, FcFalse);
    return cairo_ft_font_face_create_for_pattern(pattern.get());
}

/// Whether an SVG uses anything that a PDF could only show with transparency.
bool may_be_transparent(std::string_view svg) {
    const std::string text = replace_all(replace_all(ascii_lower(svg), "opacity:1;", ""), "opacity=\"1\"", "");
    return std::ranges::any_of(split_words("opacity mask filter rgba hsla transparent blend-mode <image <pattern"),
                               [&](std::string_view word) { return contains(text, word); });
}

void attach(cairo_surface_t* surface, const char* type, std::string_view bytes) {
    cairo_surface_set_mime_data(surface, type, bytes_in(bytes), bytes.size(), nullptr, nullptr);
}

} // namespace

Painter::Painter(const Job& job, double width, double height, bool press) : job_(job), press_(press) {
    const auto write = [](void* out, const unsigned char* data, unsigned size) {
        static_cast<std::string*>(out)->append(reinterpret_cast<const char*>(data), size);
        return CAIRO_STATUS_SUCCESS;
    };
    surface_.reset(cairo_pdf_surface_create_for_stream(write, &bytes_, width, height));
    cairo_pdf_surface_restrict_to_version(surface_.get(), CAIRO_PDF_VERSION_1_4);
    const Settings& settings = job.book.settings;
    for (const auto& [key, value] :
         std::map<cairo_pdf_metadata_t, std::string>{{CAIRO_PDF_METADATA_TITLE, settings.title},
                                                     {CAIRO_PDF_METADATA_AUTHOR, join(settings.authors, ", ")},
                                                     {CAIRO_PDF_METADATA_SUBJECT, settings.description},
                                                     {CAIRO_PDF_METADATA_CREATOR, "tabook"},
                                                     {CAIRO_PDF_METADATA_CREATE_DATE, timestamp(job)}})
        if (!value.empty()) cairo_pdf_surface_set_metadata(surface_.get(), key, value.c_str());
    canvas_.reset(cairo_create(surface_.get()));
    if (!press) cairo_tag_begin(canvas_.get(), "Document", ""); // Cairo's links are unsound outside one
}

void Painter::add_glyphs(const Word& word, double x, double y) {
    const Shape& shape = *word.shape;
    const std::size_t count = shape.glyphs.size();
    text_ += shape.text;
    // Clusters tell a PDF reader which characters a ligature stands for. They go in the order of the text.
    std::size_t start = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Glyph& glyph = shape.glyphs[i];
        glyphs_.push_back(
            {glyph.id, x + word.x + double{glyph.x} * word.size, y + word.y + double{glyph.y} * word.size});
        const auto cluster = [&](std::size_t n) {
            return n == count ? shape.text.size() : shape.glyphs[shape.right_to_left ? count - 1 - n : n].cluster;
        };
        if (i == 0 || cluster(i) != cluster(i - 1)) clusters_.push_back({0, 0});
        ++clusters_.back().num_glyphs;
        clusters_.back().num_bytes += static_cast<int>(cluster(i + 1) - std::exchange(start, cluster(i + 1)));
    }
}

void Painter::paint_words(std::span<const Word> words, double x, double y) {
    const auto font_of = [](const Word& word) { return std::tuple(word.shape->face, word.size, word.shape->slanted); };
    while (!words.empty()) {
        const Word& first = words.front();
        text_.clear();
        glyphs_.clear();
        clusters_.clear();
        do {
            if (!words.front().shape->glyphs.empty()) add_glyphs(words.front(), x, y);
            words = words.subspan(1);
        } while (!words.empty() && font_of(words.front()) == font_of(first) && !first.shape->right_to_left &&
                 !words.front().shape->right_to_left);

        if (std::exchange(font_, font_of(first)) != font_of(first)) {
            auto& face = faces_[first.shape->face];
            if (!face) face.reset(open_face(*first.shape->face));
            const cairo_matrix_t matrix{first.size, 0, first.shape->slanted ? -0.2 * first.size : 0, first.size, 0, 0};
            cairo_set_font_face(canvas_.get(), face.get());
            cairo_set_font_matrix(canvas_.get(), &matrix);
        }
        cairo_show_text_glyphs(canvas_.get(), text_.data(), static_cast<int>(text_.size()), glyphs_.data(),
                               static_cast<int>(glyphs_.size()), clusters_.data(), static_cast<int>(clusters_.size()),
                               first.shape->right_to_left ? CAIRO_TEXT_CLUSTER_FLAG_BACKWARD
                                                          : cairo_text_cluster_flags_t{});
    }
}

Surface Painter::pixels_for(const Asset& asset, const Box& box) {
    constexpr double drawing_scale = 2 * press_dpi / 72;
    if (asset.image->format == ImageFormat::svg) {
        const double scale = std::min(drawing_scale, 8000 / std::max(box.width, box.height));
        return rasterise(asset, box.width * scale, box.height * scale, false);
    }
    Surface pixels = decode_bitmap(asset);
    if (press_) {
        const Canvas backing(cairo_create(pixels.get()));
        cairo_set_operator(backing.get(), CAIRO_OPERATOR_DEST_OVER);
        cairo_set_source_rgb(backing.get(), 1, 1, 1);
        cairo_paint(backing.get());
    }
    cairo_surface_flush(pixels.get());
    // A JPEG goes into the file as it is, unless it is CMYK, which Cairo would invert.
    if (asset.image->format == ImageFormat::jpeg && !asset.image->cmyk)
        attach(pixels.get(), CAIRO_MIME_TYPE_JPEG, asset.bytes);
    attach(pixels.get(), CAIRO_MIME_TYPE_UNIQUE_ID, asset.name);
    return pixels;
}

void Painter::paint_picture(const Fixture::Picture& picture, const Box& box) {
    constexpr double small_pixels = 250'000; // an ornament, worth keeping decoded for its next use
    const Asset& asset = job_.book.assets[picture.asset];
    const ImageInfo& info = asset.image.value();
    const bool drawing = info.format == ImageFormat::svg;
    if (const double dpi = 72 * info.width / box.width; press_ && !drawing && dpi < press_dpi - 0.5)
        job_.diagnostics.add(Problem::low_resolution, picture.place,
                             cat(quote(asset.name), " prints at ", decimal(dpi, 0), " dpi, and printers ask for 300"),
                             cat("make it at least ", decimal(box.width * press_dpi / 72 + 0.5, 0),
                                 " pixels wide, or give it a smaller width"));
    cairo_save(canvas_.get());
    cairo_translate(canvas_.get(), box.x, box.y);
    if (drawing && !(press_ && may_be_transparent(asset.bytes))) {
        draw_svg(canvas_.get(), asset, box.width, box.height);
    } else {
        Surface& pixels = small_pictures_[picture.asset];
        if (!pixels) pixels = pixels_for(asset, box);
        paint_bitmap(canvas_.get(), pixels.get(), info.orientation, box.width, box.height);
        if (drawing || info.width * info.height > small_pixels || small_pictures_.size() > 32)
            small_pictures_.erase(picture.asset);
    }
    cairo_restore(canvas_.get());
}

void Painter::add_link(const Link& link, const Box& box) {
    const Target& target = link.target;
    const std::string where = target.kind == Target::Kind::outside
                                  ? cat("uri='", replace_all(encode_url(link.url), "'", "%27"))
                                  : cat("dest='", fragment_of(target, job_.numbers));
    const std::string attributes = cat(where, "' rect=[", decimal(box.x), ' ', decimal(box.y), ' ', decimal(box.width),
                                       ' ', decimal(box.height), ']');
    cairo_tag_begin(canvas_.get(), CAIRO_TAG_LINK, attributes.c_str());
    cairo_tag_end(canvas_.get(), CAIRO_TAG_LINK);
}

void Painter::add_destination(const std::string& name, double x, double y) {
    if (press_) return;
    begin_page();
    cairo_tag_begin(canvas_.get(), CAIRO_TAG_DEST, cat("name='", name, "' x=", decimal(x), " y=", decimal(y)).c_str());
    cairo_tag_end(canvas_.get(), CAIRO_TAG_DEST);
}

void Painter::add_outline_entry(const std::string& text, const std::string& destination) {
    if (!press_)
        cairo_pdf_surface_add_outline(surface_.get(), CAIRO_PDF_OUTLINE_ROOT, text.c_str(),
                                      cat("dest='", destination, '\'').c_str(), {});
}

void Painter::paint(const Strip& strip, double x, double y) {
    begin_page();
    paint_words(strip.words, x, y);
    for (const Fixture& fixture : strip.fixtures) {
        const Box box{x + fixture.box.x, y + fixture.box.y, fixture.box.width, fixture.box.height};
        if (const auto* picture = std::get_if<Fixture::Picture>(&fixture.kind)) {
            paint_picture(*picture, box);
        } else if (const auto* anchor = std::get_if<Anchor>(&fixture.kind)) {
            add_destination(anchor_id(anchor->number), box.x, box.y);
        } else if (const auto* link = std::get_if<Link>(&fixture.kind)) {
            if (!press_) add_link(*link, box);
        } else {
            cairo_rectangle(canvas_.get(), box.x, box.y, box.width, box.height);
            cairo_fill(canvas_.get());
        }
    }
}

void Painter::end_page(const std::string& label) {
    begin_page();
    if (!press_) cairo_pdf_surface_set_page_label(surface_.get(), label.c_str());
    page_ended_ = true;
}

// A page is shown only when the next begins: to Cairo 1.18, ending the document's tag after the last would begin
// another.
void Painter::begin_page() {
    if (std::exchange(page_ended_, false)) cairo_show_page(canvas_.get());
}

std::string Painter::finish() && {
    if (!press_) cairo_tag_end(canvas_.get(), "Document");
    begin_page();
    // The surface can report success after the canvas has failed.
    cairo_status_t status = cairo_status(canvas_.get());
    cairo_surface_finish(surface_.get());
    if (status == CAIRO_STATUS_SUCCESS) status = cairo_surface_status(surface_.get());
    if (status != CAIRO_STATUS_SUCCESS)
        throw Failure(cat("Cairo could not make the PDF: ", cairo_status_to_string(status)));
    return std::move(bytes_);
}

} // namespace tabook
