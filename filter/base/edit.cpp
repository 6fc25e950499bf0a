#include "filter/base/edit.hpp"

#include "filter/base/diagnostic.hpp"
#include "filter/base/difference.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>

namespace tabook {
namespace {

bool is_sure_slip(std::string_view typed, std::string_view meant) {
    std::u32string letters = letters_of(typed);
    const std::u32string wanted = letters_of(meant);
    const auto first = std::ranges::mismatch(letters, wanted).in1;
    if (letters.end() - first >= 2 && is_letter(first[0]) && is_letter(first[1])) std::iter_swap(first, first + 1);
    return letters == wanted;
}

/// The replacements are all in this source, and in order.
FileChange change_of(const Source& source, const Edit& edit) {
    if (source.path() == "-") throw Failure("a book from standard input cannot be changed\nname its file");
    const SavedFile& saved = source.saved();
    std::string text;
    std::size_t copied = 0;
    for (const Replacement& each : edit) {
        const std::size_t start = saved.offset_of(each.place.offset);
        if (start < copied) throw std::logic_error("two replacements of one edit overlap");
        append(text, saved.text().substr(copied, start - copied), replace_all(each.text, "\n", saved.line_end()));
        copied = saved.offset_of(each.place.end());
    }
    text += saved.text().substr(copied);
    if (auto bytes = saved.encoded(text)) return {source.path(), saved.bytes(), std::move(*bytes), saved.encoding()};
    const auto unfit = std::ranges::find_if(
        edit, [&](const Replacement& each) { return !SavedFile("", saved.encoding()).encoded(each.text); });
    throw Refusal{{Problem::bad_encoding, (unfit != edit.end() ? *unfit : edit.front()).place,
                   cat("this file is saved as ", saved.encoding(), ", which cannot hold ",
                       unfit != edit.end() ? quote(unfit->text) : "the new text"),
                   "save it as UTF-8, and try again"}};
}

} // namespace

bool clash(const Replacement& a, const Replacement& b) {
    return a != b && a.place.file == b.place.file && a.place.offset < b.place.end() && b.place.offset < a.place.end();
}

std::optional<Fix> respelling(Place place, std::string_view typed, const std::optional<std::string>& meant) {
    if (!place.known() || !meant) return std::nullopt;
    return Fix{cat("write ", *meant, " for ", typed), {{place, *meant}}, is_sure_slip(typed, *meant)};
}

FileChanges changes_of(const Edit& edit, const Sources& sources) {
    std::map<std::uint32_t, Edit> by_file;
    for (const Replacement& each : edit) by_file[each.place.file].push_back(each);
    FileChanges changes;
    for (auto& [file, own] : by_file) {
        std::ranges::stable_sort(
            own, {}, [](const Replacement& each) { return std::pair(each.place.offset, each.place.length); });
        own.erase(std::unique(own.begin(), own.end()), own.end());
        if (FileChange change = change_of(sources.at(file), own); change.before != change.after)
            changes.push_back(std::move(change));
    }
    return changes;
}

FileLayer with_changes(FileLayer files, const FileChanges& changes) {
    for (const FileChange& change : changes) files.lay_over(change.path, change.after);
    return files;
}

std::string diff_of(const FileChange& change) {
    return cat(
        "--- ", change.before ? change.path.string() : "/dev/null", "\n+++ ", change.path.string(), '\n',
        unified_hunks(decoded(change.before.value_or(""), change.encoding), decoded(change.after, change.encoding)));
}

} // namespace tabook
