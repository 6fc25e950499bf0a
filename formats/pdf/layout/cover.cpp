#include "formats/pdf/layout/cover.hpp"

#include "filter/base/text.hpp"
#include "formats/images/convert.hpp"
#include "formats/pdf/layout/barcode.hpp"
#include "formats/pdf/layout/headings.hpp"
#include "formats/pdf/layout/title_pages.hpp"
#include "formats/pdf/layout/whole_page.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr double safe = inch / 4;    // from the trim and the folds, for the barcode
constexpr double wander = inch / 16; // how far a fold may be from its place

/// That of the picture's edge at the spine, so that a fold that wanders does not show.
Colour colour_of(const Job& job) {
    const Book& book = job.book;
    if (book.settings.printing.cover_colour) return *book.settings.printing.cover_colour;
    if (!book.cover) return {29, 43, 74};
    const Asset& front = book.assets[*book.cover];
    const Bitmap pixels = upright_pixels(front, 200);
    Bitmap edge{1, pixels.height, {}, pixels.channels};
    for (long row = 0; row < pixels.height; ++row) {
        const Pixel pixel =
            pixels.all.begin()[row * pixels.width + (job.wording.right_to_left() ? pixels.width - 1 : 0)];
        edge.all.push_back(pixels.is_inked() ? pixel : on_white(pixel));
    }
    const Samples samples = Colours::of_screen().convert(edge, profile_in(front));
    Colour colour{};
    for (std::size_t channel = 0; channel < colour.size(); ++channel) {
        std::vector<unsigned char> values;
        for (std::size_t at = channel % samples.channels; at < samples.bytes.size(); at += samples.channels)
            values.push_back(static_cast<unsigned char>(samples.bytes[at]));
        std::ranges::sort(values);
        colour.at(channel) = values[values.size() / 2];
    }
    return colour;
}

class CoverSetter {
  public:
    CoverSetter(const Job& job, Compositor& compositor, int pages)
        : job_(job), settings_(job.book.settings), compositor_(compositor), page_(measure_page(settings_)),
          pages_(pages), spine_(spine_width(pages, settings_)), ground_(colour_of(job)),
          ink_(299 * ground_[0] + 587 * ground_[1] + 114 * ground_[2] > 140'000 ? Colour{} : white),
          document_{Document::Use::press, inks_of(settings_, true)} {}

    Document run() && {
        const Box trim{press_bleed, press_bleed, 2 * page_.width + spine_, page_.height};
        sheet_ = {trim.width + 2 * press_bleed, trim.height + 2 * press_bleed, trim};
        put({.fixtures = {{Fixture::Ink{ground_}, {0, 0, sheet_.width, sheet_.height}}}}, 0, 0);
        const bool mirrored = compositor_.right_to_left();
        add_front(panel(mirrored));
        add_back(panel(!mirrored), mirrored);
        add_spine();
        if (const Printer printer = printer_of(settings_); printer.gives_spine && !settings_.printing.spine)
            job_.diagnostics.add(
                Problem::press_rule, settings_.place_of("printer"),
                cat("the spine's width is only a guess, as ", printer.name, " has papers of its own"),
                cat("ask it for the cover template for ", pages_, " pages, and set `spine` to the width there"));
        document_.sheets.push_back(std::move(sheet_));
        return std::move(document_);
    }

  private:
    struct Panel {
        Box trim;
        Box whole; // with its bleed
    };

    [[nodiscard]] Panel panel(bool left) const {
        const double x = left ? press_bleed : press_bleed + page_.width + spine_;
        return {{x, press_bleed, page_.width, page_.height},
                {left ? 0 : x, 0, page_.width + press_bleed, page_.height + 2 * press_bleed}};
    }

    void put(Strip strip, double x, double y, Colour colour = {}, bool turned = false) {
        sheet_.strips.push_back({document_.keep(std::move(strip)), x, y, false, colour, turned});
    }

    void add_picture(std::size_t asset, const char* setting, const Panel& panel) {
        put({.fixtures = {filling({Fixture::Picture{asset, settings_.place_of(setting)}, {}}, panel.whole, panel.trim,
                                  job_)}},
            0, 0);
    }

    [[nodiscard]] Column column_in(const Panel& panel, double size) const {
        const double margin = std::min(0.7 * inch, panel.trim.width / 8);
        return {panel.trim.x + margin,
                panel.trim.width - 2 * margin,
                panel.trim.height - 2 * margin,
                1.35 * size,
                {.size = size},
                Alignment::start};
    }

    void add_front(const Panel& front) {
        if (job_.book.cover) {
            add_picture(*job_.book.cover, "cover", front);
        } else {
            const Column column = column_in(front, 1.3 * page_.font_size);
            Strip words = stacked(TitlePages(job_, compositor_).title(column));
            // An ornament's picture is made for white paper.
            std::erase_if(words.fixtures,
                          [](const Fixture& each) { return std::holds_alternative<Fixture::Picture>(each.kind); });
            put(std::move(words), 0, press_bleed + safe, ink_);
        }
        if (settings_.draft.empty()) return;
        const Column type = column_in(front, 14).aligned(Alignment::centre).in({.bold = true});
        Strip mark = stacked(set_paragraph(compositor_, only_text(settings_.draft), type, {}));
        mark.fixtures.push_back({Fixture::Ink{white}, {type.x, 0, type.width, mark.height}});
        put(std::move(mark), 0, press_bleed + safe);
    }

    [[nodiscard]] Strip blurb(const Column& column) const {
        Flow flow(compositor_);
        if (!job_.book.design_assets.back_cover) {
            flow.add_text(only_text(settings_.title),
                          column.scaled(1.6).aligned(title_alignment(settings_)).in({.role = FontRole::heading}),
                          settings_.place_of("title"));
            flow.end_paragraph(1.2 * column.leading);
        }
        constexpr std::size_t longest_centred = 300; // bytes; more is hard to read without a straight edge
        const Nodes& description = job_.book.description;
        const bool brief = plain_text(description).size() <= longest_centred;
        for (const Node& paragraph : description) {
            flow.add_text(paragraph.children, column.aligned(brief ? title_alignment(settings_) : Alignment::start),
                          settings_.place_of("description"));
            flow.end_paragraph(0.7 * column.leading);
        }
        return stacked(std::move(flow).finish());
    }

    void add_back(const Panel& back, bool spine_on_left) {
        constexpr double smallest_type = 8;
        const double foot = back.trim.y + back.trim.height - safe - barcode_height;
        const double top = back.trim.y + back.trim.height / 10;
        const auto picture = job_.book.design_assets.back_cover;
        if (picture) add_picture(*picture, "back-cover", back);
        Column column = column_in(back, std::max(smallest_type, page_.width / 33));
        while (blurb(column).height > foot - top - safe && column.em() > smallest_type) column = column.scaled(0.95);
        Strip words = blurb(column);
        if (words.height > foot - top - safe)
            job_.diagnostics.add(
                Problem::press_rule, settings_.place_of("description"),
                "the description is too long for the back of the cover",
                cat("shorten it by about ", decimal(101 - 100 * (foot - top - safe) / words.height, 0), '%'));
        const double air = column.em();
        const double y = top + std::max(0.0, foot - top - words.height) / 4;
        if (picture && words.height > 0)
            words.fixtures.push_back(
                {Fixture::Ink{ground_}, {column.x - air, -air, column.width + 2 * air, words.height + 2 * air}});
        put(std::move(words), 0, y, ink_);

        const double x = spine_on_left ? back.trim.x + safe : back.trim.x + back.trim.width - safe - barcode_width;
        put(set_barcode(compositor_, settings_.print_isbn), x, foot);
        Column corner = column.scaled(0.85).in({.small_caps = true});
        corner.width -= barcode_width;
        if (spine_on_left) corner.x += barcode_width;
        if (settings_.publisher.empty() || corner.width < 4 * corner.em()) return;
        Strip name = stacked(
            set_paragraph(compositor_, only_text(settings_.publisher), corner, settings_.place_of("publisher")));
        const double name_top = foot + barcode_height - name.height;
        put(std::move(name), 0, name_top, ink_);
    }

    void add_spine() {
        constexpr double smallest_type = 5;
        const Nodes title = only_text(settings_.title);
        const Nodes author = only_text(join(settings_.authors, ", "));
        const double size = std::min(spine_ - 2 * wander, 20.0);
        Column line{0,
                    page_.height - 4 * safe,
                    spine_,
                    spine_,
                    {.font = {.role = FontRole::heading}, .size = std::max(size, 1.0)},
                    Alignment::left};
        const auto lesser = [&] { return line.scaled(0.75).in({.small_caps = true}).aligned(Alignment::right); };
        const double length = measure_paragraph(compositor_, title, line, {}).most +
                              measure_paragraph(compositor_, author, lesser(), {}).most + 2 * size;
        line.look.size *= std::min(1.0, line.width / length);
        if (const int fewest = printer_of(settings_).pages_for_spine_text;
            pages_ < fewest || line.em() < smallest_type) {
            job_.diagnostics.add(Problem::ignored, settings_.place_of("title"),
                                 cat("the spine is left plain, as ",
                                     pages_ < fewest ? cat("printers allow text there only from ", fewest, " pages")
                                                     : "it is too narrow for the title"),
                                 "a smaller papersize or a larger fontsize gives more pages");
            return;
        }
        Strip words;
        for (const auto& [nodes, type] : {std::pair(title, line), std::pair(author, lesser())}) {
            const Strip part = stacked(set_paragraph(compositor_, nodes, type, settings_.place_of("title")));
            words.overlay(part, 0, spine_ / 2 + 0.27 * type.em() - part.baseline);
        }
        put(std::move(words), press_bleed + page_.width + spine_, press_bleed + 2 * safe, ink_, true);
    }

    const Job& job_;
    const Settings& settings_;
    Compositor& compositor_;
    PageMeasures page_;
    int pages_;
    double spine_;
    Colour ground_;
    Colour ink_;
    Document document_;
    Sheet sheet_;
};

} // namespace

Document cover_of(const Job& job, Compositor& compositor, int pages) {
    return CoverSetter(job, compositor, pages).run();
}

} // namespace tabook
