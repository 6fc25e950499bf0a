// Pandoc's attributes, `{#id .class key=value}`, and the lengths that they and settings hold.
#pragma once

#include "filter/base/source.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tabook {

using Pairs = std::vector<std::pair<std::string, std::string>>;

/// The value of the first pair with this key, or null.
const std::string* find_value(const Pairs& pairs, std::string_view key);

/// Where an attribute is written. The key of the id is "#", and that of a class is "." and its name.
struct AttributePlace {
    std::string key{};
    Place whole{};
    Place value{}; // within any quotes
};

struct Attributes {
    std::string id{};
    std::vector<std::string> classes{};
    Pairs pairs{};
    Place place{}; // with the braces
    std::vector<AttributePlace> places{};

    /// Of the first with this key; else nowhere.
    [[nodiscard]] AttributePlace place_of(std::string_view key) const;
    [[nodiscard]] bool has_class(std::string_view name) const;
};

/// From those of an HTML element, whose classes are one of its pairs.
Attributes attributes_from(const Pairs& html);
/// Nothing unless all of `text`, braces included, is well-formed. It stands at `place`.
std::optional<Attributes> parse_attributes(std::string_view text, Place place = {});

/// A length in points: `2cm`, `0.5in`, `11pt`. A bare number is in `unit`, or refused if that is empty.
std::optional<double> parse_length(std::string_view text, std::string_view unit = "");

/// The width or height that an author asks of an image. Zero means none.
struct Extent {
    double value = 0;
    bool percent = false; // else points
};

std::optional<Extent> parse_extent(std::string_view text);

} // namespace tabook
