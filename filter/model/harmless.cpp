#include "filter/model/harmless.hpp"

#include "filter/base/text.hpp"
#include "filter/settings/values.hpp"

#include <algorithm>

namespace tabook {

Pairs harmless_style(std::string_view style) {
    constexpr std::string_view properties =
        "color background-color font-size font-style font-weight font-variant letter-spacing line-height text-align "
        "text-decoration text-indent text-transform margin margin-left margin-right margin-top margin-bottom padding "
        "border width";
    Pairs kept;
    for (const std::string_view declaration : split(style, ';')) {
        const auto sides = split(declaration, ':');
        const std::string value = ascii_lower(trim(sides.back()));
        const std::string bare =
            value.starts_with("rgb(") && value.ends_with(')') ? value.substr(4, value.size() - 5) : value;
        const bool plain = std::ranges::all_of(bare, [](char c) { return is_alnum(c) || contains("#%., -", {&c, 1}); });
        if (const std::string key = ascii_lower(trim(sides[0]));
            sides.size() == 2 && plain && !bare.empty() && among(key, properties))
            kept.emplace_back(key, value);
    }
    return kept;
}

Pairs harmless_attributes(const Pairs& attributes) {
    Pairs kept;
    for (const auto& [key, value] : attributes) {
        std::string sound = among(key, "class title") || (key == "dir" && among(value, "ltr rtl auto")) ? value : "";
        if (key == "lang" && values::is_language(value)) sound = value;
        if (key == "style")
            for (const auto& [property, setting] : harmless_style(value)) append(sound, property, ':', setting, ';');
        if (!sound.empty() && find_value(kept, key) == nullptr) kept.emplace_back(key, sound);
    }
    return kept;
}

} // namespace tabook
