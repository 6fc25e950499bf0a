#include "filter/model/heading_names.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>

namespace tabook {

bool is_bare_name(std::string_view text) {
    const std::u32string name = code_points(text);
    return std::ranges::all_of(name, is_name_character) && std::ranges::none_of(name, is_capital) &&
           std::ranges::any_of(name, is_small_letter);
}

bool is_pin(std::string_view text) {
    return std::ranges::all_of(text, is_digit) && text.find_first_not_of('0') != npos;
}

bool is_relative_pin(std::string_view text) {
    const std::size_t sign = text.find_last_of("+-");
    return sign != npos && sign > 0 && sign + 1 < text.size() && std::ranges::all_of(text.substr(sign + 1), is_digit);
}

std::string github_anchor(std::string_view title) {
    std::u32string anchor = code_points(lower_case(trim(title)));
    std::ranges::replace_if(
        anchor, [](char32_t c) { return c == ' ' || c == 0xA0; }, U'-');
    std::erase_if(anchor, [](char32_t c) { return !is_name_character(c); });
    return utf8(anchor);
}

} // namespace tabook
