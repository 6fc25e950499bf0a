#include "filter/revise/sheet_words.hpp"

#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/game/sheet_values.hpp"
#include "filter/settings/front_matter.hpp"

#include <algorithm>

namespace tabook {
namespace {

bool is_yaml_map(const YamlEntry& entry) { return entry.shape == YamlEntry::Shape::map; }
bool is_yaml_text(const YamlEntry& entry) { return entry.shape == YamlEntry::Shape::text; }
bool is_yaml_null(const YamlEntry& entry) { return is_yaml_text(entry) && entry.text.empty(); }

template <class Entry> Entry* child_of(Entry& map, std::string_view key) {
    const auto found = std::ranges::find(map.entries, key, &YamlEntry::key);
    return !is_yaml_map(map) || found == map.entries.end() ? nullptr : &*found;
}

std::string path_to(const std::string& path, const YamlEntry& entry) {
    return path.empty() ? entry.key : cat(path, '.', entry.key);
}

/// Makes a map of a group, and of each of its members. What stands for a whole member goes under `short_for`.
void spell_out_group(YamlEntry* group, const std::string& short_for, bool all_names) {
    if (group == nullptr) return;
    std::vector<YamlEntry> members = draft::members_of(group);
    for (YamlEntry& member : members) {
        if (!is_yaml_map(member)) {
            YamlEntry value = member;
            value.key = short_for;
            member.entries = {std::move(value)};
            member.shape = YamlEntry::Shape::map;
        }
        if (!all_names) continue;
        if (child_of(member, "name") == nullptr)
            member.entries.push_back({.key = "name", .key_place = member.key_place, .place = member.key_place});
        if (YamlEntry& name = *child_of(member, "name"); is_yaml_null(name))
            name.text = replace_all(member.key, "_", " ");
    }
    group->shape = YamlEntry::Shape::map;
    group->entries = std::move(members);
}

/// A list of groups becomes a map, by their places from 1, so that a translation can give words for each.
void spell_out_talents(YamlEntry& talents, bool all_names) {
    spell_out_group(child_of(talents, "from"), "name", all_names);
    if (talents.shape != YamlEntry::Shape::list) return;
    talents.shape = YamlEntry::Shape::map;
    for (std::size_t i = 0; i < talents.entries.size(); ++i) {
        YamlEntry& group = talents.entries[i];
        group.key = cat(i + 1);
        group.key_place = group.place;
        spell_out_group(child_of(group, "from"), "name", all_names);
    }
}

bool has_groups(const YamlEntry& entry) { return entry.key == "talents" && child_of(entry, "1") != nullptr; }

/// The sheet without the short forms that it allows. With `all_names`, what readers know by its key gets that as
/// `name`.
YamlEntry spelt_out(YamlEntry sheet, bool all_names = true) {
    for (const char* group : {"scores", "items", "codewords", "kinds"})
        spell_out_group(child_of(sheet, group), "name", all_names);
    if (YamlEntry* talents = child_of(sheet, "talents")) spell_out_talents(*talents, all_names);
    if (YamlEntry* fight = child_of(sheet, "fight")) spell_out_group(child_of(*fight, "foe"), "name", all_names);
    spell_out_group(child_of(sheet, "rules"), "do", false);
    return sheet;
}

/// A value that is no map, as its words and all the rest.
struct SheetValue {
    std::vector<Phrase> words{};
    std::vector<std::string> rest{};
    bool only_words = false;

    SheetValue(const YamlEntry& entry, const std::string& path, const Sources& sources)
        : only_words(among(entry.key, "name say") && !path.starts_with("tables.")) {
        add(entry, entry.key_place, sources);
    }

    void add(const YamlEntry& entry, Place place, const Sources& sources) {
        for (const YamlEntry& item : entry.entries) add(item, item.place, sources);
        if (only_words) {
            if (const auto parts = split_words(entry.text); !parts.empty())
                words.push_back({join({parts.begin(), parts.end()}, " "), place});
            return;
        }
        try {
            for (const draft::Token& token : draft::tokens_of(entry.text, entry.place, sources)) {
                const bool is_text = token.kind == draft::Token::Kind::text;
                if (is_text) words.push_back({token.text, token.place});
                rest.push_back(is_text ? "\"" : cat(static_cast<int>(token.kind), token.text, token.value));
            }
        } catch (const draft::BadRule&) {
            rest.push_back(entry.text);
        }
        if (is_yaml_text(entry)) rest.emplace_back("\n");
    }
};

void gather_sheet_words(const YamlEntry& map, const std::string& path, const Sources& sources,
                        std::vector<Phrase>& words) {
    for (const YamlEntry& entry : map.entries) {
        if (is_yaml_map(entry))
            gather_sheet_words(entry, path_to(path, entry), sources, words);
        else
            std::ranges::copy(SheetValue(entry, path_to(path, entry), sources).words, std::back_inserter(words));
    }
}

/// Plain words need no quotation marks, and a rule's own are easier to read within single ones.
std::string yaml_scalar(std::string_view text) {
    const std::u32string letters = code_points(text);
    const auto is_plain = [](char32_t c) { return is_letter(c) || is_number(c) || c == ' ' || c == '_' || c == '-'; };
    if (!text.empty() && is_letter(letters[0]) && std::ranges::all_of(letters, is_plain) && !text.ends_with(' ') &&
        ascii_lower(text) != "null")
        return std::string(text);
    const std::string line = replace_all(trim(text), "\n", " ");
    return contains(line, "\"") ? cat('\'', replace_all(line, "'", "''"), '\'') : yaml_string(line);
}

/// What follows the colon of a map's key, or nothing if it holds no words.
std::string yaml_of_words(const YamlEntry& map, const std::string& path, const std::string& indent,
                          const Sources& sources) {
    std::vector<std::pair<std::string, std::string>> lines;
    for (const YamlEntry& entry : map.entries) {
        const std::string inner = path_to(path, entry);
        std::vector<std::string> items;
        for (const YamlEntry& item : entry.entries) items.push_back(yaml_scalar(item.text));
        const std::string bullet = cat('\n', indent, "  - ");
        const std::string value = is_yaml_map(entry) ? yaml_of_words(entry, inner, indent + "  ", sources)
                                  : SheetValue(entry, inner, sources).words.empty() ? ""
                                  : is_yaml_text(entry)                             ? ' ' + yaml_scalar(entry.text)
                                  : entry.key == "name"                             ? cat(" [", join(items, ", "), ']')
                                                                                    : bullet + join(items, bullet);
        if (!value.empty()) lines.emplace_back(entry.key, value);
    }
    if (const YamlEntry* name = child_of(map, "name"); lines.size() == 1 && name != nullptr && !is_yaml_map(*name))
        return lines[0].second;
    std::string text;
    for (const auto& [key, value] : lines)
        if (has_groups(map))
            append(text, '\n', indent, "- ", trim(value));
        else
            append(text, '\n', indent, yaml_scalar(key), ':', value);
    return text;
}

struct SheetOverlay {
    const Sources& sources;
    Diagnostics& diagnostics;

    void lay_map(YamlEntry& map, const YamlEntry* own, const std::string& path, Place place) const {
        for (YamlEntry& entry : map.entries) {
            const YamlEntry* given = own != nullptr ? child_of(*own, entry.key) : nullptr;
            if (given != nullptr && is_yaml_null(*given)) given = nullptr;
            if (is_yaml_map(entry))
                lay_map(entry, given, path_to(path, entry), given != nullptr ? given->key_place : place);
            else
                lay_value(entry, given, path_to(path, entry), place);
            if (given != nullptr) entry.key_place = given->key_place;
        }
        if (own == nullptr || !is_yaml_map(*own)) return;
        for (const YamlEntry& given : own->entries)
            if (child_of(map, given.key) == nullptr && !is_yaml_null(given))
                add_extra(map, given, path_to(path, given));
    }

    void lay_value(YamlEntry& entry, const YamlEntry* given, const std::string& path, Place place) const {
        const SheetValue theirs(entry, path, sources);
        if (given == nullptr) {
            if (theirs.words.empty()) return;
            diagnostics
                .add(Problem::untranslated, place,
                     cat("the sheet has no words for ", path, ", so readers would see ", quote(theirs.words[0].text)),
                     "give it under the same keys as in the original")
                .point_to(entry.key_place, "the original has it here");
        } else if (theirs.only_words || theirs.rest == SheetValue(*given, path, sources).rest) {
            entry = *given;
        } else {
            diagnostics
                .add(Problem::translation_differs, given->key_place,
                     cat(path, " differs from the original's sheet, so the original's is used"),
                     theirs.words.empty() ? "remove it: a translation gives only the sheet's words"
                                          : "copy it anew, and translate only what is in quotation marks")
                .point_to(entry.key_place, "the original has it here");
        }
    }

    void add_extra(YamlEntry& map, const YamlEntry& given, const std::string& path) const {
        // A language may need words of its own where the original has left them to tabook.
        if (given.key == "say" &&
            (child_of(map, "do") != nullptr || child_of(map, "use") != nullptr || child_of(map, "limit") != nullptr))
            return map.entries.push_back(given);
        std::vector<std::string> keys;
        for (const YamlEntry& entry : map.entries) keys.push_back(entry.key);
        diagnostics.add(Problem::translation_differs, given.key_place,
                        cat(path, " is not on the original's sheet, so it has no effect"),
                        Suggester(keys).hint(given.key, "keep the original's keys, and translate what follows them"));
    }
};

} // namespace

std::vector<Phrase> words_on_sheet(const YamlEntry& sheet, bool is_original, const Sources& sources) {
    std::vector<Phrase> words;
    gather_sheet_words(spelt_out(sheet, is_original), "", sources, words);
    return words;
}

std::string sheet_to_translate(const YamlEntry& sheet, const Sources& sources) {
    const std::string words = yaml_of_words(spelt_out(sheet), "", "  ", sources);
    return words.empty() ? "" : cat("sheet:", words, '\n');
}

YamlEntry translated_sheet(const YamlEntry& original, const YamlEntry& own, Place place, const Sources& sources,
                           Diagnostics& diagnostics) {
    YamlEntry sheet = spelt_out(original);
    const YamlEntry words = spelt_out(own, false);
    SheetOverlay{sources, diagnostics}.lay_map(sheet, &words, "", place);
    for (YamlEntry& entry : sheet.entries)
        if (has_groups(entry)) entry.shape = YamlEntry::Shape::list;
    return sheet;
}

} // namespace tabook
