#include "filter/game/sheet_values.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook::draft {

using Shape = YamlEntry::Shape;

const YamlEntry* find(const YamlEntry& map, std::string_view key) {
    const auto found = std::ranges::find(map.entries, key, &YamlEntry::key);
    return map.shape != Shape::map || found == map.entries.end() ? nullptr : &*found;
}

const std::string& text_of(const YamlEntry& entry) {
    if (entry.shape != Shape::text)
        throw BadRule{entry.place, "this must be plain text", "put it in quotes if it begins with [ or {"};
    return entry.text;
}

int number_of(const YamlEntry& entry) {
    const auto value = parse_integer(text_of(entry));
    if (!value) throw BadRule{entry.place, "this must be a whole number", "write one such as 12"};
    if (*value > limits::rule_number || *value < -limits::rule_number)
        refuse_size(entry.place, cat("a number in a rule may be at most ", limits::rule_number), "use a smaller one");
    return static_cast<int>(*value);
}

void check_keys(const YamlEntry& map, std::string_view known) {
    for (const YamlEntry& entry : map.entries)
        if (map.shape == Shape::map && !among(entry.key, known))
            throw BadRule{entry.key_place, cat(quote(entry.key), " means nothing here"),
                          suggest_among(known).hint(entry.key, cat("the keys are ", replace_all(known, " ", ", "),
                                                                   "; put a rule in quotes if it holds a comma")),
                          respelling(entry.key_place, entry.key, suggest_among(known).nearest(entry.key))};
}

std::vector<YamlEntry> members_of(const YamlEntry* group) {
    std::vector<YamlEntry> members;
    if (group == nullptr) return members;
    if (group->shape == Shape::text && !group->text.empty())
        return {{.key = group->text, .key_place = group->place, .place = group->place}};
    for (const YamlEntry& entry : group->entries) {
        if (group->shape == Shape::map)
            members.push_back(entry);
        else if (entry.shape == Shape::map)
            members.insert(members.end(), entry.entries.begin(), entry.entries.end());
        else
            members.push_back({.key = entry.text, .key_place = entry.place, .place = entry.place});
    }
    return members;
}

std::optional<bool> truth_of(const YamlEntry& entry) {
    const std::string word = ascii_lower(text_of(entry));
    return among(word, "true yes 1 false no 0") ? std::optional(among(word, "true yes 1")) : std::nullopt;
}

std::span<const YamlEntry> items_of(const YamlEntry& entry) {
    return entry.shape == Shape::list ? std::span(entry.entries) : std::span(&entry, 1);
}

} // namespace tabook::draft
