#include "filter/revise/translation_copy.hpp"

#include "filter/base/text.hpp"
#include "filter/revise/definitions.hpp"
#include "filter/revise/inheritance.hpp"
#include "filter/revise/sheet_words.hpp"
#include "filter/settings/front_matter.hpp"

#include <algorithm>

namespace tabook {
namespace {

Edit naming_headings(const Book& book, std::uint32_t file, const Sources& sources) {
    Edit edit;
    each_passage(book, [&](const Passage& passage, Target self) {
        if (passage.place.file != file || passage.name_place.known()) return;
        if (self.kind == Target::Kind::section && book.sections[self.index].whole_file) return;
        const bool needs_class = self.kind != Target::Kind::section && !passage.attributes.has_class("unnumbered");
        edit.push_back(with_attributes(passage, cat('#', passage.name, needs_class ? " .unnumbered" : ""), sources));
    });
    return edit;
}

/// A translation finds files from the current folder and from that of the original's first source. One that this would
/// miss, or mistake for a namesake, gets its whole path.
Edit leading_to_files(const Book& book, std::uint32_t file, const fs::path& folder, const Sources& sources) {
    const fs::path beside = real_path(sources[file].path()).parent_path();
    std::string way = beside.lexically_relative(real_path(folder)).generic_string() + '/';
    for (const auto& [sign, code] : Pairs{{"%", "%25"}, {" ", "%20"}, {"(", "%28"}, {")", "%29"}, {"#", "%23"}})
        way = replace_all(way, sign, code);
    Edit edit;
    for (const Mention& each : book.mentions.all()) {
        const fs::path name = percent_decode(each.name);
        std::error_code unknown;
        if (each.kind != Mention::Kind::file || each.place.file != file || name.is_absolute() || names_markdown(name) ||
            !fs::exists(beside / name, unknown))
            continue;
        const fs::path found = fs::exists(name, unknown) ? name : sources[0].path().parent_path() / name;
        if (real_path(found) != real_path(beside / name)) edit.push_back({each.place.part(0, 0), way});
    }
    return edit;
}

} // namespace

std::string settings_to_translate(const Book& book, const std::vector<Assignment>& assignments,
                                  const Sources& sources) {
    std::string text = cat("title: ", yaml_string(book.settings.title), '\n');
    std::set<std::string> seen{"title"};
    for (const Assignment& given : assignments)
        if (heritage_of(given.key) == Heritage::translated && !given.values.empty() && seen.insert(given.key).second)
            append(text, given.key, given.yaml.starts_with('\n') ? ":" : ": ", given.yaml, '\n');
    return book.settings.sheet ? text + sheet_to_translate(*book.settings.sheet, sources) : text;
}

std::string text_to_translate(const Book& book, Place body, const fs::path& folder, const Sources& sources) {
    Edit edit = naming_headings(book, body.file, sources);
    std::ranges::copy(leading_to_files(book, body.file, folder, sources), std::back_inserter(edit));
    std::ranges::stable_sort(edit, std::less{}, &Replacement::place);
    const std::string_view source = sources[body.file].text();
    std::string text;
    std::size_t copied = body.offset;
    for (const Replacement& each : edit) {
        if (each.place.offset < copied) continue; // in the front matter
        append(text, source.substr(copied, each.place.offset - copied), each.text);
        copied = each.place.end();
    }
    return cat(text, source.substr(copied));
}

} // namespace tabook
