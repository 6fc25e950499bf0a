#include "formats/page/printers.hpp"

#include "filter/base/text.hpp"

#include <algorithm>
#include <array>

namespace tabook {
namespace {

constexpr std::array printers{
    Printer{.key = "kdp", .bleeds_at_spine = false, .fewest_pages = 24, .thinnest_line = 0.75, .metadata = false},
    Printer{.key = "lulu",
            .name = "Lulu",
            .always_bleeds = true,
            .fewest_pages = 32,
            .most_pages = 800,
            .pages_for_spine_text = 81},
    Printer{.key = "ingram",
            .name = "IngramSpark",
            .bleeds_at_spine = false,
            .fewest_pages = 18,
            .most_pages = 1200,
            .thinnest_line = 0.25,
            .pdf_x = true,
            .ink_limit = 2.4,
            .pages_for_spine_text = 48,
            .gives_spine = true},
    Printer{.key = "drivethru",
            .name = "DriveThruRPG",
            .bleeds_at_spine = false,
            .always_bleeds = true,
            .fewest_pages = 18,
            .most_pages = 1200,
            .page_multiple = 4,
            .thinnest_line = 0.25,
            .pdf_x = true,
            .ink_limit = 2.4,
            .pages_for_spine_text = 48,
            .gives_spine = true},
};

bool has_plates(const Book& book) {
    bool found = false;
    each_passage(book, [&](const Passage& passage, Target) {
        walk(passage.body, [&](const Node& node) {
            found = found || (node.is<Image>() && has_class(node.as<Image>()->attributes, "plate"));
        });
    });
    return found;
}

} // namespace

Printer printer_of(const Settings& settings) {
    const auto* found = std::ranges::find(printers, settings.printing.printer, &Printer::key);
    Printer printer = found == printers.end() ? Printer{} : *found;
    if (printer.key == "kdp" && settings.page.width > 8.4 * inch)
        printer.most_pages = settings.printing.cream ? 550 : 590;
    else if (printer.key == "kdp" && settings.printing.cream)
        printer.most_pages = 776;
    if (printer.key == "drivethru" && settings.page.width < 6.2 * inch) printer.page_multiple = 6;
    return printer;
}

Inks inks_of(const Settings& settings, bool cover) {
    if (!cover && !settings.press) return Inks::rgb;
    if (!cover && !settings.printing.colour.value_or(settings.printing.printer.empty())) return Inks::grey;
    return printer_of(settings).pdf_x ? Inks::cmyk : Inks::rgb;
}

double bleed_of(const Book& book) {
    const Settings& settings = book.settings;
    if (!settings.press) return 0;
    if (settings.given.contains("bleed") || settings.printing.printer.empty()) return settings.bleed;
    return printer_of(settings).always_bleeds || has_plates(book) ? press_bleed : 0;
}

int press_page_count(int pages, const Settings& settings) {
    const int multiple = printer_of(settings).page_multiple;
    return (pages + multiple) / multiple * multiple;
}

double spine_width(int pages, const Settings& settings) {
    const PressSettings& given = settings.printing;
    if (given.spine) return *given.spine;
    if (given.printer == "lulu") return inch * (pages / 444.0 + 0.06);
    return inch * pages *
           (given.cream                                              ? 0.0025
            : given.printer == "kdp" && given.colour.value_or(false) ? 0.002347
                                                                     : 0.002252);
}

void check_page_count(int pages, const Settings& settings, Diagnostics& diagnostics) {
    const Printer printer = printer_of(settings);
    const Place place = settings.place_of(settings.given.contains("printer") ? "printer" : "papersize");
    if (pages > printer.most_pages)
        diagnostics.add(
            Problem::press_rule, place,
            cat("the book has ", pages, " pages, and ", printer.name, " binds at most ", printer.most_pages),
            "choose a larger papersize or a smaller fontsize");
    if (pages < printer.fewest_pages)
        diagnostics.add(
            Problem::press_rule, place,
            cat("the book has ", pages, " pages, and ", printer.name, " binds at least ", printer.fewest_pages),
            "choose a smaller papersize or a larger fontsize, or add matter");
}

double press_inside_margin(const PageMeasures& page, int pages, const Settings& settings, Diagnostics& diagnostics) {
    constexpr double clear = 0.5 * inch;
    const double needed = inch * (pages <= 300 ? 0.5 : pages <= 500 ? 0.625 : pages <= 700 ? 0.75 : 0.875);
    const double sides = page.inside + page.outside;
    const double inside = sides >= needed + clear ? std::clamp(page.inside, needed, sides - clear)
                                                  : std::clamp(needed, page.inside, sides);
    const Place place = settings.place_of(settings.given.contains("geometry") ? "geometry"
                                          : settings.given.contains("margin") ? "margin"
                                                                              : "papersize");
    const auto warn = [&](std::string message, std::string hint) {
        diagnostics.add(Problem::press_rule, place, std::move(message), std::move(hint));
    };
    const auto inches = [](double points) { return decimal(points / inch + 0.0004, 3) + "in"; };
    const double top = clear + head_room * page.font_size;
    const double bottom = clear + foot_room * page.font_size;
    if (sides < needed + clear - 0.01)
        warn(cat("printers ask for ", inches(needed), " at the spine of ", pages, " pages",
                 " and 0.5in outside, but the side margins add up to ", inches(sides)),
             "widen margin-inside or margin-outside");
    if (page.top < top - 0.01 || page.bottom < bottom - 0.01)
        warn("printers ask for 0.5in clear above the running head and below the page number",
             cat("set margin-top to ", inches(top), " and margin-bottom to ", inches(bottom), ", or more"));
    check_page_count(pages, settings, diagnostics);
    return inside;
}

} // namespace tabook
