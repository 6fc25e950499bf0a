#include "filter/base/attributes.hpp"

#include "filter/base/text.hpp"

#include <algorithm>
#include <array>

namespace tabook {
namespace {

/// Takes text up to white space or one of `stops`.
std::string_view take_word(std::string_view& text, std::string_view stops = "") {
    std::size_t end = 0;
    while (end < text.size() && !is_space(text[end]) && stops.find(text[end]) == npos &&
           !text.substr(end).starts_with(no_break_space))
        ++end;
    const std::string_view word = text.substr(0, end);
    text.remove_prefix(end);
    return word;
}

std::optional<std::string_view> take_value(std::string_view& text) {
    using Marks = std::pair<std::string_view, std::string_view>;
    constexpr std::array<Marks, 6> quotes{{{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"”", "”"}, {"„", "“"}, {"‘", "’"}}};
    for (const auto& [open, close] : quotes) {
        if (!text.starts_with(open)) continue;
        const std::size_t end = text.find(close, open.size());
        if (end == npos) return std::nullopt;
        const std::string_view value = text.substr(open.size(), end - open.size());
        text.remove_prefix(end + close.size());
        return value;
    }
    return take_word(text);
}

} // namespace

const std::string* find_value(const Pairs& pairs, std::string_view key) {
    const auto found = std::ranges::find(pairs, key, &Pairs::value_type::first);
    return found == pairs.end() ? nullptr : &found->second;
}

bool Attributes::has_class(std::string_view name) const { return std::ranges::find(classes, name) != classes.end(); }

AttributePlace Attributes::place_of(std::string_view key) const {
    const auto found = std::ranges::find(places, key, &AttributePlace::key);
    return found == places.end() ? AttributePlace{} : *found;
}

Attributes attributes_from(const Pairs& html) {
    Attributes attributes;
    for (const auto& [key, value] : html) {
        const auto words = split_words(value);
        if (key == "class")
            attributes.classes.assign(words.begin(), words.end());
        else
            attributes.pairs.emplace_back(key, value);
    }
    return attributes;
}

std::optional<Attributes> parse_attributes(std::string_view text, Place place) {
    if (!text.starts_with('{') || !text.ends_with('}')) return std::nullopt;
    Attributes attributes{.place = place};
    const auto place_of = [place, start = text.data()](const char* from, const char* to) {
        return place.part(static_cast<std::size_t>(from - start), static_cast<std::size_t>(to - from));
    };
    text = trim(text.substr(1, text.size() - 2));
    if (text.empty()) return std::nullopt;
    for (; !text.empty(); text = trim(text)) {
        const std::string_view word = take_word(text, "={}");
        const auto note = [&](std::string_view key, std::string_view value) {
            attributes.places.push_back({std::string(key), place_of(word.data(), text.data()),
                                         place_of(value.data(), value.data() + value.size())});
        };
        if (word == "-") {
            attributes.classes.emplace_back("unnumbered");
        } else if (word.size() > 1 && word[0] == '#') {
            attributes.id = word.substr(1);
            note("#", word.substr(1));
        } else if (word.size() > 1 && word[0] == '.') {
            attributes.classes.emplace_back(word.substr(1));
            note(word, word.substr(1));
        } else if (!word.empty() && text.starts_with('=')) {
            text.remove_prefix(1);
            const auto value = take_value(text);
            if (!value) return std::nullopt;
            note(word, *value);
            const auto classes = split_words(*value);
            if (word == "class")
                attributes.classes.insert(attributes.classes.end(), classes.begin(), classes.end());
            else
                attributes.pairs.emplace_back(word, *value);
        } else {
            return std::nullopt;
        }
    }
    return attributes;
}

std::optional<double> parse_length(std::string_view text, std::string_view unit) {
    constexpr std::array<std::pair<std::string_view, double>, 8> points{{{"pt", 1},
                                                                         {"bp", 1},
                                                                         {"px", 0.75},
                                                                         {"in", 72},
                                                                         {"inch", 72},
                                                                         {"cm", 72 / 2.54},
                                                                         {"mm", 72 / 25.4},
                                                                         {"em", 11}}};
    const std::string lower = replace_all(ascii_lower(trim(text)), ",", ".");
    const std::size_t end = std::min(lower.find_first_not_of("0123456789."), lower.size());
    if (end < lower.size()) unit = trim(std::string_view(lower).substr(end));
    const auto number = parse_decimal(std::string_view(lower).substr(0, end));
    for (const auto& [name, factor] : points)
        if (number && name == unit && *number < 1e6) return *number * factor;
    return std::nullopt;
}

std::optional<Extent> parse_extent(std::string_view text) {
    const bool percent = text.ends_with('%');
    const auto value = percent ? parse_length(text.substr(0, text.size() - 1), "pt") : parse_length(text, "px");
    return value ? std::optional(Extent{*value, percent}) : std::nullopt;
}

} // namespace tabook
