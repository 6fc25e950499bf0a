#include "filter/settings/designs.hpp"

#include "filter/base/text.hpp"
#include "filter/settings/isbn.hpp"

namespace tabook {
namespace {

Pairs settings_of(std::string_view design) {
    if (design == "antique")
        return {{"mainfont", "Vollkorn"}, {"fontsize", "10pt"},       {"linestretch", "1.05"}, {"figures", "old-style"},
                {"numbersize", "17pt"},   {"numberstyle", "flanked"}, {"dropcaps", "true"},    {"ornament", "◆  ◆  ◆"},
                {"half-title", "true"},   {"page-links", "true"}};
    if (design == "modern")
        return {{"mainfont", "Lato"},   {"fontsize", "9.5pt"},         {"linestretch", "1.1"},
                {"figures", "lining"},  {"headingfont", "Lato Black"}, {"numbersize", "20pt"},
                {"numberstyle", "bar"}, {"ornament", "•  •  •"},       {"page-links", "true"}};
    return {};
}

} // namespace

void apply_implied(Settings& settings) {
    for (const auto& [name, value] : settings_of(settings.look.design))
        if (!settings.given.contains(name)) find_setting(name)->apply(settings, value);
    if (!settings.printing.printer.empty() && !settings.given.contains("press")) settings.press = true;
    if (settings.printing.booklet) settings.press = false;
    if (!settings.draft.empty() && !settings.given_as_flag("proof")) settings.proof = false;
    if (const std::string_view own = without_isbn_label(settings.identifier);
        settings.print_isbn.empty() && is_isbn(own))
        settings.print_isbn = own;
}

bool has_roman_one(const Settings& settings) { return contains(settings.page.font, "Vollkorn"); }

} // namespace tabook
