#include "filter/revise/definitions.hpp"

#include "filter/base/text.hpp"
#include "filter/model/heading_names.hpp"
#include "filter/settings/front_matter.hpp"

#include <algorithm>

namespace tabook {
namespace {

using Shape = YamlEntry::Shape;

/// The line of a place, up to it.
std::string_view line_before(Place place, const Sources& sources) {
    return sources[place.file].position(place.offset).before;
}

/// The entry that has this key, or that is only this word.
const YamlEntry* entry_at(const YamlEntry& within, Place key) {
    for (const YamlEntry& entry : within.entries) {
        if (entry.key_place == key || (entry.shape == Shape::text && entry.place == key)) return &entry;
        if (const YamlEntry* inner = entry_at(entry, key)) return inner;
    }
    return nullptr;
}

bool has_key(const YamlEntry& entry, std::string_view key) {
    return entry.shape == Shape::map && std::ranges::count(entry.entries, key, &YamlEntry::key) > 0;
}

/// A text of YAML with its quotation marks, if it has any.
Place with_quotes(Place text, const Sources& sources) {
    if (text.offset == 0) return text;
    const Place wider{text.file, text.offset - 1, text.length + 2};
    const std::string_view written = sources.text_at(wider);
    return written.front() == written.back() && contains("\"'", written.substr(0, 1)) ? wider : text;
}

Place place_of_value(const YamlEntry& entry, const Sources& sources) {
    return with_quotes(sources.find_spread(entry.place, entry.text), sources);
}

std::string listed(const Pairs& keys, std::string_view between) {
    std::vector<std::string> items;
    for (const auto& [key, value] : keys) items.push_back(cat(key, ": ", value));
    return join(items, between);
}

/// `oar: the oar` and `gold: [coin, coins]` have only a name, which becomes the first of their keys.
Edit named_with_keys(const YamlEntry& entry, const Pairs& keys, const Sources& sources) {
    const std::string more = cat(", ", listed(keys, ", "), '}');
    if (entry.shape == Shape::text) {
        const Place value = place_of_value(entry, sources);
        const std::string_view written = sources.text_at(value);
        const bool fits_braces = written != entry.text || written.find_first_of(",[]{}?") == npos;
        if (!fits_braces) return {{value, cat("{name: ", yaml_string(entry.text), more)}};
        return {{value.part(0, 0), "{name: "}, {value.after(), more}};
    }
    if (sources.text_at(entry.place) == "[")
        return {{entry.place.part(0, 0), "{name: "},
                {sources.find_spread(place_of_value(entry.entries.back(), sources).after(), "]").after(), more}};
    const Place last = place_of_value(entry.entries.back(), sources);
    return {{with_quotes(entry.key_place, sources).after().through(last),
             cat(": {name: [", yaml_string(entry.entries.front().text), ", ", yaml_string(entry.entries.back().text),
                 ']', more)}};
}

} // namespace

Replacement with_attributes(const Passage& passage, const std::string& attributes, const Sources& sources) {
    if (const Place braces = passage.attributes.place; braces.known())
        return {braces.part(trim(sources.text_at(braces.part(0, braces.length - 1))).size(), 0), ' ' + attributes};
    std::string_view heading = sources.text_at(passage.place);
    if (const std::string_view open = heading.substr(0, heading.find_last_not_of('#') + 1); open.ends_with(' '))
        heading = trim(open); // without its closing marks
    return {passage.place.part(heading.size(), 0), cat(" {", attributes, '}')};
}

Edit with_keys(const YamlEntry& sheet, Place key, const Pairs& keys, const Sources& sources) {
    const YamlEntry* entry = entry_at(sheet, key);
    if (entry == nullptr || keys.empty()) return {};
    const Place whole = with_quotes(key, sources);
    const std::string braces = cat('{', listed(keys, ", "), '}');
    if (entry->key_place != key) { // a word in a list
        if (trim(line_before(whole, sources)) == "-") return {{whole.after(), ": " + braces}};
        return {{whole.part(0, 0), "{"}, {whole.after(), cat(": ", braces, '}')}};
    }
    if (entry->shape == Shape::map && entry->entries.empty()) return {{entry->place.part(1, 0), listed(keys, ", ")}};
    if (entry->shape == Shape::map) {
        const Place first = with_quotes(entry->entries[0].key_place, sources).part(0, 0);
        const std::string between =
            sources.text_at(entry->place) == "{" ? ", " : cat('\n', line_before(first, sources));
        return {{first, listed(keys, between) + between}};
    }
    if (entry->shape == Shape::list || !entry->text.empty()) return named_with_keys(*entry, keys, sources);
    const Place next = whole.part(whole.length, 1);
    return {{sources.text_at(next) == ":" ? next : whole.after(), ": " + braces}};
}

Edit renamed_heading(const Book& book, const Section& section, const std::string& name, bool keeps_first,
                     const Sources& sources) {
    Edit edit;
    std::vector<std::string> added;
    if (section.name_place.known() && (!section.attributes.id.empty() || !is_pin(section.name)))
        edit.push_back({section.name_place, name});
    else
        added.push_back('#' + name);
    if (keeps_first && section.was.empty()) added.push_back("was=" + section.name);
    if (!added.empty()) edit.push_back(with_attributes(section, join(added, " "), sources));

    if (section.was == name) {
        const bool alone = section.attributes.places.size() == 1;
        const Place was = alone ? section.attributes.place : section.attributes.place_of("was").whole;
        const std::uint32_t space = line_before(was, sources).ends_with(' ') ? 1 : 0;
        edit.push_back({{was.file, was.offset - space, was.length + space}, ""});
    }
    // Titles name sections only in a book in which no section has a name.
    for (const Section& other : book.sections)
        if (!section.name_place.known() && !other.name_place.known() && !other.whole_file && &other != &section)
            edit.push_back(with_attributes(other, '#' + other.name, sources));
    return edit;
}

Edit renamed_entry(const YamlEntry& sheet, Place key, const std::string& name, bool keeps_first,
                   const Sources& sources) {
    const std::string old(sources.text_at(key));
    Pairs keys;
    if (const YamlEntry* entry = entry_at(sheet, key)) {
        const bool has_name =
            entry->shape == Shape::map ? has_key(*entry, "name") : entry->shape == Shape::list || entry->place != key;
        // Only this word would be no text to YAML.
        const auto as_yaml = [](const std::string& text) { return text == "null" ? yaml_string(text) : text; };
        if (!has_name) keys.emplace_back("name", as_yaml(replace_all(old, "_", " ")));
        if (keeps_first && !has_key(*entry, "was")) keys.emplace_back("was", as_yaml(old));
    }
    Edit edit = with_keys(sheet, key, keys, sources);
    edit.push_back({key, name});
    return edit;
}

} // namespace tabook
