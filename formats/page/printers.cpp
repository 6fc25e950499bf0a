#include "formats/page/printers.hpp"

#include "filter/base/text.hpp"

#include <algorithm>
#include <array>

namespace tabook {
namespace {

constexpr std::array printers{
    Printer{.key = "kdp",
            .bleeds_at_spine = false,
            .widths = {4, 8.5},
            .heights = {6, 11.69},
            .fewest_pages = 24,
            .thinnest_line = 0.75,
            .metadata = false},
    Printer{.key = "lulu",
            .name = "Lulu",
            .always_bleeds = true,
            .widths = {4.25, 11.69},
            .heights = {6.87, 11.69},
            .fewest_pages = 32,
            .most_pages = 800,
            .pages_for_spine_text = 81},
    Printer{.key = "ingram",
            .name = "IngramSpark",
            .bleeds_at_spine = false,
            .widths = {4, 11},
            .heights = {6, 11.69},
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

bool in_premium_colour(const PressSettings& given) { return given.colour.value_or(false) && !given.standard_colour; }

int most_pages_at_kdp(const Settings& settings) {
    struct Limits {
        int white;
        int cream;
        int premium;
    };
    const double width = settings.page.width / inch;
    const double height = settings.page.height / inch;
    const Limits most = width > 8.4                    ? Limits{590, 550, 590} // Letter, and its square
                        : width > 8.2 && height > 11.5 ? Limits{780, 730, 590} // A4
                        : width > 8.2                  ? Limits{800, 750, 800}
                                                       : Limits{828, 776, 828};
    const PressSettings& given = settings.printing;
    if (given.standard_colour) return 600;
    return given.cream ? most.cream : in_premium_colour(given) ? most.premium : most.white;
}

/// In inches.
double least_inside_margin(int pages, const Printer& printer) {
    if (printer.key == "lulu")
        return pages <= 60 ? 0.5 : pages <= 150 ? 0.625 : pages < 400 ? 1 : pages <= 600 ? 1.125 : 1.25;
    return pages <= 300 ? 0.5 : pages <= 500 ? 0.625 : pages <= 700 ? 0.75 : 0.875;
}

void check_trim(const Printer& printer, const Settings& settings, Diagnostics& diagnostics) {
    constexpr double rounding = 0.01; // printers give metric sizes in hundredths of an inch
    const double width = settings.page.width / inch;
    const double height = settings.page.height / inch;
    const auto within = [](double side, TrimRange range) {
        return side > range.least - rounding && side < range.most + rounding;
    };
    if (within(width, printer.widths) && within(height, printer.heights)) return;
    const auto words = [](TrimRange range) { return cat(decimal(range.least), " to ", decimal(range.most)); };
    diagnostics.add(Problem::press_rule, settings.place_of("papersize", "printer"),
                    cat("the page is ", decimal(width), " by ", decimal(height), " in, and ", printer.name, " takes ",
                        words(printer.widths), " by ", words(printer.heights), " in"),
                    "choose a papersize that it offers, such as a5 or 6x9in");
}

} // namespace

Printer printer_of(const Settings& settings) {
    const auto* found = std::ranges::find(printers, settings.printing.printer, &Printer::key);
    Printer printer = found == printers.end() ? Printer{} : *found;
    if (printer.key == "kdp") printer.most_pages = most_pages_at_kdp(settings);
    if (printer.key == "kdp" && settings.printing.standard_colour) printer.fewest_pages = 72;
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
           (given.cream                                          ? 0.0025
            : given.printer == "kdp" && in_premium_colour(given) ? 0.002347
                                                                 : 0.002252);
}

void check_binding(int pages, const Settings& settings, Diagnostics& diagnostics) {
    const Printer printer = printer_of(settings);
    const Place place = settings.place_of("printer", "papersize");
    check_trim(printer, settings, diagnostics);
    if (printer.key == "kdp" && settings.printing.cream && settings.printing.colour.value_or(false))
        diagnostics.add(Problem::press_rule, settings.place_of("paper"), "KDP prints colour only on white paper",
                        "set paper to white, or colour to false");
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
    const Printer printer = printer_of(settings);
    const double needed = inch * least_inside_margin(pages, printer);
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
        warn(cat(printer.key.empty() ? "printers ask" : cat(printer.name, " asks"), " for ", inches(needed),
                 " at the spine of ", pages, " pages", " and 0.5in outside, but the side margins add up to ",
                 inches(sides)),
             cat("set margin-inside to ", inches(needed), " and margin-outside to 0.5in, or more, and tune again"));
    if (page.top < top - 0.01 || page.bottom < bottom - 0.01)
        warn("printers ask for 0.5in clear above the running head and below the page number",
             cat("set margin-top to ", inches(top), " and margin-bottom to ", inches(bottom), ", or more"));
    check_binding(pages, settings, diagnostics);
    return inside;
}

} // namespace tabook
