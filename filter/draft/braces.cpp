#include "filter/draft/braces.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook::draft {

bool are_rule_braces(std::string_view braces, bool after_bracket) {
    const auto attributes = parse_attributes(braces);
    if (!attributes) return !contains("#.", trim(braces.substr(1)).substr(0, 1));
    return after_bracket && attributes->id.empty() && attributes->classes.empty() &&
           std::ranges::none_of(attributes->pairs, [](const auto& pair) {
               return among(pair.first, "title lang dir style width height");
           });
}

std::optional<Fence> read_fence(std::string_view content, bool with_rules) {
    if (!content.starts_with(":::")) return std::nullopt;
    const std::size_t first = content.find_first_not_of(':');
    if (first == npos) return Fence{};
    const std::string_view words = trim(content.substr(first, content.find_last_not_of(':') + 1 - first));
    const std::size_t brace = words.find('{');
    const bool ruled =
        with_rules && brace != npos && words.ends_with('}') && are_rule_braces(words.substr(brace), false);
    if (brace == 0 && !ruled) {
        auto attributes = parse_attributes(words);
        return attributes ? std::optional(Fence{std::move(attributes)}) : std::nullopt;
    }
    const auto classes = split_words(words.substr(0, ruled ? brace : npos));
    Attributes attributes{.classes = {classes.begin(), classes.end()}};
    if (ruled) attributes.pairs.emplace_back(rule_key, words.substr(brace + 1, words.size() - brace - 2));
    return Fence{std::move(attributes)};
}

} // namespace tabook::draft
