#include "formats/pdf/write/press.hpp"

#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"
#include "formats/bytes/late_library.hpp"

#include <qpdf/qpdf-c.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace tabook {
namespace {

constexpr double inch = 72;

const LateLibrary& library() {
    static const LateLibrary qpdf(TABOOK_QPDF_LIBRARY, "qpdf");
    return qpdf;
}

void close_document(qpdf_data document) { TABOOK_LATE(library(), qpdf_cleanup)(&document); }

/// Calls qpdf_NAME on `document`.
#define QPDF(name, ...) TABOOK_LATE(library(), qpdf_##name)(document __VA_OPT__(, ) __VA_ARGS__)

/// Rewrites each grey that Cairo gave as red, green and blue, which a press would print in four inks.
/// Cairo sets colours at the start of a line.
std::string with_plain_greys(std::string_view content) {
    std::string out;
    for (std::string_view line : split(content, '\n')) {
        for (bool colour = !out.ends_with("\\\n"); colour;) {
            const auto words = split(line.substr(0, 64), ' ');
            colour = words.size() >= 4 && among(words[3], "rg RG") && parse_decimal(words[0]) && words[0] == words[1] &&
                     words[1] == words[2];
            if (!colour) break;
            append(out, words[0], words[3] == "rg" ? " g " : " G ");
            line.remove_prefix(std::min(3 * words[0].size() + 6, line.size()));
        }
        append(out, line, '\n');
    }
    return out;
}

void rewrite_content(qpdf_data document, qpdf_oh stream) {
    unsigned char* data = nullptr;
    std::size_t size = 0;
    QPDF(oh_get_stream_data, stream, qpdf_dl_generalized, nullptr, &data, &size);
    const Handle<void, std::free> owned(data);
    const std::string content = with_plain_greys({reinterpret_cast<const char*>(data), size});
    const qpdf_oh none = QPDF(oh_new_null);
    QPDF(oh_replace_stream_data, stream, bytes_in(content), content.size(), none, none);
}

} // namespace

double press_inside_margin(const PageMeasures& page, std::size_t pages, const Job& job) {
    constexpr double clear = 0.5 * inch;
    constexpr std::size_t most_pages = 828;
    const double needed = inch * (pages <= 300 ? 0.5 : pages <= 500 ? 0.625 : pages <= 700 ? 0.75 : 0.875);
    const double sides = page.inside + page.outside;
    const double inside = sides >= needed + clear ? std::clamp(page.inside, needed, sides - clear)
                                                  : std::clamp(needed, page.inside, sides);
    const Settings& settings = job.book.settings;
    const Place place = settings.place_of(settings.given.contains("geometry") ? "geometry"
                                          : settings.given.contains("margin") ? "margin"
                                                                              : "papersize");
    const auto warn = [&](std::string message, std::string hint) {
        job.diagnostics.add(Problem::press_rule, place, std::move(message), std::move(hint));
    };
    const auto inches = [](double points) { return decimal(points / inch + 0.0004, 3) + "in"; };
    const double top = clear + head_room * page.font_size;
    const double bottom = clear + foot_room * page.font_size;
    if (sides < needed + clear - 0.01)
        warn(cat("printers ask for ", inches(needed), " at the spine of ", count_of(pages, "page"),
                 " and 0.5in outside, but the side margins add up to ", inches(sides)),
             "widen margin-inside or margin-outside");
    if (page.top < top - 0.01 || page.bottom < bottom - 0.01)
        warn("printers ask for 0.5in clear above the running head and below the page number",
             cat("set margin-top to ", inches(top), " and margin-bottom to ", inches(bottom), ", or more"));
    if (pages > most_pages)
        warn(cat("the book has ", count_of(pages, "page"), ", and KDP binds at most ", most_pages),
             "choose a larger papersize or a smaller fontsize");
    return inside;
}

std::string finish_for_press(const std::string& pdf, const PageMeasures& page, double bleed) {
    const Handle<std::remove_pointer_t<qpdf_data>, close_document> owner(TABOOK_LATE(library(), qpdf_init)());
    qpdf_data document = owner.get();
    QPDF(silence_errors);
    QPDF(set_suppress_warnings, QPDF_TRUE);
    QPDF(read_memory, "the interior", pdf.data(), pdf.size(), nullptr);
    const auto box = [&](double inset) {
        return QPDF(oh_parse,
                    cat('[', decimal(inset, 4), ' ', decimal(inset, 4), ' ', decimal(page.width + 2 * bleed - inset, 4),
                        ' ', decimal(page.height + 2 * bleed - inset, 4), ']')
                        .c_str());
    };
    const int objects = QPDF(oh_get_int_value_as_int, QPDF(oh_get_key, QPDF(get_trailer), "/Size"));
    for (int id = 1; id < objects; ++id) {
        const qpdf_oh object = QPDF(get_object_by_id, id, 0);
        if (QPDF(oh_is_dictionary_of_type, object, "/Page", "") != 0) {
            QPDF(oh_remove_key, object, "/Group");
            QPDF(oh_replace_key, object, "/TrimBox", box(bleed));
            for (const char* whole : {"/MediaBox", "/BleedBox"}) QPDF(oh_replace_key, object, whole, box(0));
            rewrite_content(document, QPDF(oh_get_key, object, "/Contents"));
        } else if (QPDF(oh_is_stream, object) != 0 &&
                   QPDF(oh_is_dictionary_of_type, QPDF(oh_get_dict, object), "/XObject", "/Form") != 0) {
            QPDF(oh_remove_key, QPDF(oh_get_dict, object), "/Group");
            rewrite_content(document, object);
        }
        QPDF(oh_release_all);
    }
    QPDF(init_write_memory);
    QPDF(set_deterministic_ID, QPDF_TRUE);
    QPDF(write);
    if (QPDF(has_error) != 0)
        throw Failure(cat("qpdf could not finish the PDF: ", QPDF(get_error_full_text, QPDF(get_error))));
    return {reinterpret_cast<const char*>(QPDF(get_buffer)), QPDF(get_buffer_length)};
}

} // namespace tabook
