#include "filter/settings/values.hpp"

#include "filter/base/attributes.hpp"
#include "filter/base/comments.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/settings/isbn.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace tabook::values {
namespace {

constexpr double smallest_page = 72;
constexpr double largest_page = 14400; // PDF's own limit

/// The `WxH` of a named size, or `name` itself.
std::string_view named_size(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 10> sizes{{{"a3", "297x420mm"},
                                                                                   {"a4", "210x297mm"},
                                                                                   {"a5", "148x210mm"},
                                                                                   {"a6", "105x148mm"},
                                                                                   {"b5", "176x250mm"},
                                                                                   {"b6", "125x176mm"},
                                                                                   {"letter", "8.5x11in"},
                                                                                   {"us-letter", "8.5x11in"},
                                                                                   {"legal", "8.5x14in"},
                                                                                   {"executive", "7.25x10.5in"}}};
    if (name.ends_with("paper")) name.remove_suffix(5);
    for (const auto& [known, size] : sizes)
        if (name == known) return size;
    return name;
}

} // namespace

std::string line(std::string_view text) {
    std::string out(contains(text, "<!--") ? trim(without_comments(text)) : text);
    std::ranges::replace_if(out, is_space, ' ');
    return out;
}

int whole(std::string_view text, int least, int most) {
    const auto value = parse_integer(text);
    if (!value || *value < least || *value > most) throw BadValue(cat("a whole number from ", least, " to ", most));
    return static_cast<int>(*value);
}

double number(std::string_view text, double least, double most) {
    const auto value = parse_decimal(replace_all(text, ",", "."));
    if (!value || *value < least || *value > most)
        throw BadValue(cat("a number from ", decimal(least), " to ", decimal(most)));
    return *value;
}

bool truth(std::string_view text) {
    const std::string word = ascii_lower(text);
    if (!among(word, "true yes on false no off")) throw BadValue("true or false");
    return among(word, "true yes on");
}

std::string choice(std::string_view text, std::string_view choices) {
    std::string word = ascii_lower(text);
    if (!among(word, choices)) throw BadValue(cat("one of ", replace_all(choices, " ", ", ")));
    return word;
}

double length(std::string_view text, double least, double most, std::string_view unit) {
    const auto value = parse_length(text, unit);
    if (!value || *value < least || *value > most)
        throw BadValue(cat("a length in mm, cm, in or pt, from ", decimal(least), "pt to ", decimal(most), "pt"));
    return *value;
}

bool is_language(std::string_view tag) {
    const auto parts = split(tag, '-');
    const auto sound = [](std::string_view part) {
        return !part.empty() && part.size() <= 8 && std::ranges::all_of(part, is_alnum);
    };
    return parts[0].size() >= 2 && parts[0].size() <= 3 && std::ranges::all_of(parts[0], is_alpha) &&
           std::ranges::all_of(parts, sound);
}

std::string language(std::string_view text) {
    const std::string tag = replace_all(text, "_", "-");
    if (!is_language(tag)) throw BadValue("a language code such as en, en-GB or sv");
    const std::size_t end = std::min(tag.find('-'), tag.size());
    return ascii_lower(tag.substr(0, end)) + tag.substr(end);
}

std::string file_name(std::string_view text, std::string_view ending) {
    const auto allowed = [](char c) { return is_alnum(c) || c == '_' || c == '-' || c == '.'; };
    if (!std::ranges::all_of(text, allowed) || text.starts_with('.') || text.size() > 64 || !text.ends_with(ending))
        throw BadValue(cat("a plain name of the letters a to z, digits, _ and -",
                           ending.empty() ? "" : cat(" that ends in ", ending)));
    return std::string(text);
}

std::string alphabet(std::string_view text) {
    std::u32string letters = code_points(lower_case(text));
    std::erase_if(letters, [](char32_t c) { return c == ' ' || c == ',' || c == '\n'; });
    if (letters.size() < 2 || !std::ranges::all_of(letters, is_letter) ||
        std::set(letters.begin(), letters.end()).size() != letters.size())
        throw BadValue("a row of letters in their order, each once");
    return utf8(letters);
}

std::string isbn(std::string_view text) {
    const std::string written(without_isbn_label(text));
    const auto check = isbn_check_digit(written);
    if (!check) throw BadValue("13 digits, as in 978-0-306-40615-7");
    if (!is_isbn(written))
        throw MistypedValue(
            cat("the ISBN as it was issued, where the check digit fits (after these digits it would be ", *check, ')'));
    return written;
}

Colour colour(std::string_view text) {
    const std::string digits = ascii_lower(text.substr(text.starts_with('#') ? 1 : 0));
    if (digits.size() != 6 || digits.find_first_not_of("0123456789abcdef") != npos)
        throw BadValue("six hexadecimal digits, as in 1d2b4a");
    const auto part = [&](std::size_t at) {
        return static_cast<unsigned char>(std::stoi(digits.substr(at, 2), nullptr, 16));
    };
    return {part(0), part(2), part(4)};
}

Dice dice(std::string_view text) {
    const std::string lower = ascii_lower(text);
    const auto sides = split(lower, 'd');
    const long long count = sides[0].empty() ? 1 : parse_integer(sides[0]).value_or(0);
    const long long faces = parse_integer(sides.back()).value_or(0);
    if (sides.size() != 2 || count < 1 || count > 20 || faces < 2 || faces > limits::die_sides)
        throw BadValue("dice such as 2d6 or d10: up to 20, with 2 to 1,000 sides");
    return {static_cast<int>(count), static_cast<int>(faces)};
}

Dice few_dice(std::string_view text) {
    const Dice few = dice(text);
    if (few.count > 4 || std::pow(few.sides, few.count) > limits::foot_dice_throws)
        throw BadValue("up to four dice that can fall in at most 1,296 ways, such as 2d6 or d10");
    return few;
}

void paper_size(PageSettings& page, std::string_view text) {
    const std::string name = replace_all(replace_all(ascii_lower(text), "×", "x"), " ", "");
    const auto sides = split(named_size(name), 'x');
    const std::string_view unit = sides.back().substr(sides.back().find_last_of("0123456789") + 1);
    const double width = parse_length(sides.front(), unit).value_or(0);
    const double height = parse_length(sides.back()).value_or(0);
    if (sides.size() != 2 || std::min(width, height) < smallest_page || std::max(width, height) > largest_page)
        throw BadValue("a4, a5, letter, or a width and height such as 6x9in or 130x200mm, each from 1in to 200in");
    page.width = width;
    page.height = height;
}

void geometry(PageSettings& page, std::string_view text) {
    for (const std::string_view option : split(text, ',')) {
        const auto sides = split(option, '=');
        const std::string_view key = trim(sides[0]);
        if (sides.size() == 1 && named_size(key) != key) paper_size(page, key);
        if (sides.size() == 1 && !key.empty() && is_digit(key[0])) throw BadValue("options such as margin=2cm");
        if (sides.size() != 2) continue;
        const auto margin = [&] { return length(sides[1], 0, largest_page); };
        if (key == "margin") page.margin = margin();
        if (among(key, "top tmargin vmargin")) page.top = margin();
        if (among(key, "bottom bmargin vmargin")) page.bottom = margin();
        if (among(key, "left inner lmargin hmargin")) page.inside = margin();
        if (among(key, "right outer rmargin hmargin")) page.outside = margin();
        if (key == "paperwidth") page.width = length(sides[1], smallest_page, largest_page);
        if (key == "paperheight") page.height = length(sides[1], smallest_page, largest_page);
        if (key == "paper") paper_size(page, sides[1]);
    }
}

} // namespace tabook::values
