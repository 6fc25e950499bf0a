#include "filter/prose/wrapping.hpp"

#include "filter/base/text.hpp"

namespace tabook::prose {
namespace {

bool is_delimiter(char c) { return c == '*' || c == '_'; }

/// Whether all that opens in this Markdown closes in it too.
bool is_balanced(std::string_view markdown) {
    if (contains(markdown, "<")) return false;
    int emphasis = 0;
    int brackets = 0;
    for (std::size_t at = 0; at < markdown.size() && emphasis >= 0 && brackets >= 0; ++at) {
        brackets += markdown[at] == '[' ? 1 : markdown[at] == ']' ? -1 : 0;
        if (!is_delimiter(markdown[at])) continue;
        const std::size_t end = std::min(markdown.find_first_not_of("*_", at), markdown.size());
        const bool opens = at == 0 || contains(" \n([", markdown.substr(at - 1, 1));
        emphasis += static_cast<int>(end - at) * (opens ? 1 : -1);
        at = end - 1;
    }
    return emphasis == 0 && brackets == 0;
}

/// The size of the sign that closes some emphasis at the start of `rest`.
std::size_t closing_size(std::string_view rest) {
    for (const std::string_view sign : {"*", "_", "]{.smallcaps}", "]{.underline}"})
        if (rest.starts_with(sign)) return sign.size();
    return 0;
}

} // namespace

Place whole_place(Words words, const Sources& sources) {
    constexpr std::size_t deepest = 4;
    const Place first = words.front().place();
    const Place last = words.back().place();
    if (!first.known() || last.file != first.file || !sources[first.file].has_lines()) return {};
    const std::string_view text = sources[first.file].text();
    for (std::size_t start = first.offset; first.offset - start <= deepest; --start) {
        for (std::size_t end = last.end(), signs = 0; signs <= deepest; ++signs) {
            if (is_balanced(text.substr(start, end - start))) return Place{first.file}.part(start, end - start);
            end += closing_size(text.substr(end));
        }
        if (start == 0 || !(is_delimiter(text[start - 1]) || text[start - 1] == '[')) break;
    }
    return {};
}

std::optional<Edit> wrapped(Words words, const std::string& rule, const Sources& sources) {
    const Place place = whole_place(words, sources);
    if (!place.known() || has(words, Role::link, Role::rule) || contains(sources.text_at(place), "|")) return {};
    const std::string_view before = sources[place.file].text().substr(0, place.offset);
    // These would make a picture, a note or a link of the brackets.
    if (!before.empty() && contains("!^]\\", before.substr(before.size() - 1))) return {};
    return Edit{{place, cat('[', sources.text_at(place), "]{", rule, '}')}};
}

std::optional<Edit> ruled(const Word& link, const std::string& rule, const Sources& sources) {
    const Place place = link.place();
    if (link.node->as<Link>()->form != Link::Form::bare || !place.known() || !sources[place.file].has_lines())
        return {};
    const std::string_view after = sources[place.file].text().substr(place.end());
    if (!sources.text_at(place).ends_with(']') || after.find_first_of("{[(") == 0) return {};
    return Edit{{place.after(), cat('{', rule, '}')}};
}

} // namespace tabook::prose
