#include "importers/twine/tags.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "importers/twine/scan.hpp"

#include <libxml/HTMLparser.h>
#include <libxml/chvalid.h>

#include <charconv>

namespace tabook::twine {
namespace {

/// Of `amp`, `#38` or `#x26`; 0 if it names no character that a text may hold.
char32_t character_named(std::string_view name) {
    if (!name.starts_with('#')) {
        const htmlEntityDesc* entity = htmlEntityLookup(bytes_in(std::string(name)));
        return entity == nullptr ? 0 : entity->value;
    }
    const bool hexadecimal = name.starts_with("#x") || name.starts_with("#X");
    const std::string_view digits = name.substr(hexadecimal ? 2 : 1);
    unsigned code = 0;
    const char* end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, code, hexadecimal ? 16 : 10).ptr != end) return 0;
    if (code == '\r') return ' ';
    return xmlIsCharQ(code) ? code : 0;
}

} // namespace

std::string without_entities(std::string_view html) {
    std::string text;
    for (std::size_t at = 0; (at = html.find('&')) != npos;) {
        const std::string_view name = name_at(html.substr(at + 1), "#");
        const char32_t character = html.substr(at + 1 + name.size()).starts_with(';') ? character_named(name) : 0;
        append(text, html.substr(0, at), character == 0 ? "&" : utf8(character));
        html.remove_prefix(at + (character == 0 ? 1 : name.size() + 2));
    }
    return text.append(html);
}

Pairs attributes_of_tag(std::string_view tag) {
    Pairs attributes;
    tag = tag.substr(1, tag.size() - 2);
    for (tag.remove_prefix(name_at(tag, "-:").size()); !(tag = trim(tag)).empty();) {
        const std::string_view name = tag.substr(0, tag.find_first_of("= \t\n", 1));
        std::string_view value;
        if ((tag = trim(tag.substr(name.size()))).starts_with('=')) {
            tag = trim(tag.substr(1));
            const std::size_t quotes = tag.starts_with('"') || tag.starts_with('\'') ? 1 : 0;
            const std::size_t end = std::min(quotes > 0 ? tag.find(tag[0], 1) : tag.find_first_of(" \t\n"), tag.size());
            value = tag.substr(quotes, end - quotes);
            tag.remove_prefix(std::min(end + quotes, tag.size()));
        }
        attributes.emplace_back(ascii_lower(name), without_entities(trim(value)));
    }
    return attributes;
}

std::string value_in(const Pairs& attributes, std::string_view name) {
    const std::string* value = find_value(attributes, name);
    return value == nullptr ? "" : *value;
}

std::size_t tag_length(std::string_view text) {
    for (std::size_t at = 0; (at = text.find_first_of(">=", at)) != npos;) {
        if (text[at] == '>') return at + 1;
        at = text.find_first_not_of(" \t\n", at + 1);
        if (at != npos && (text[at] == '"' || text[at] == '\'')) at = text.find(text[at], at + 1);
    }
    return 0;
}

} // namespace tabook::twine
