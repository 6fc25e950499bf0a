#include "formats/playtest/comments.hpp"

#include "filter/revise/annotate.hpp"
#include "formats/bytes/digest.hpp"

#include <algorithm>

namespace tabook::playtest {
namespace {

std::string written_form(const Comment& comment) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(comment.text, '\n'))
        if (!trim(line).empty()) lines.emplace_back(line);
    return as_comment(cat("playtester ", comment.tester, comment.draft.empty() ? "" : cat(" (", comment.draft, ')'),
                          ": ", join(lines, " / ")));
}

/// Under the heading, and under the comments that stand there. A file with no heading takes them at its end.
Place place_for_comments(const Section& section, const Sources& sources) {
    const std::string_view text = sources[section.place.file].text();
    const Place heading = end_of_heading(section, sources);
    std::size_t at = heading.known() ? heading.offset : text.find_last_not_of('\n') + 1;
    for (const Place comment : section.comments)
        if (comment.file == section.place.file && comment.offset > at &&
            trim(text.substr(at, comment.offset - at)).empty() &&
            (comment.end() == text.size() || text[comment.end()] == '\n'))
            at = comment.end();
    return Place{section.place.file}.part(at, 0);
}

} // namespace

bool has_comment(const Section& section, std::string_view written, const Sources& sources) {
    return std::ranges::any_of(section.comments, [&](Place each) { return sources.text_at(each) == written; });
}

Insertion insert_comments(const std::vector<Save>& saves, const Book& book, const Sources& sources,
                          std::string record) {
    Insertion insertion;
    std::set<std::string> earlier;
    for (const std::string_view line : split_words(record)) earlier.emplace(line);
    if (!record.empty() && !record.ends_with('\n')) record += '\n';
    std::set<std::string> met;
    std::map<std::size_t, std::string> blocks; // by section
    for (const Save& save : saves)
        for (const Comment& comment : save.comments) {
            const std::string mark = hex(sha256(cat(comment.id, '\n', comment.text)).substr(0, 8));
            if (!met.insert(mark).second) continue;
            const std::size_t section = comment.where.section;
            const std::string written = written_form(comment);
            if (comment.where.known() && has_comment(book.sections[section], written, sources)) {
                ++insertion.present;
            } else if (earlier.contains(mark)) {
                ++insertion.removed;
            } else if (!comment.where.known()) {
                insertion.unplaced.push_back(comment);
            } else {
                append(blocks[section], "\n\n", written);
                insertion.added.emplace_back(section, written);
                append(record, mark, '\n');
            }
        }
    for (auto& [section, block] : blocks)
        insertion.edit.push_back({place_for_comments(book.sections[section], sources), std::move(block)});
    insertion.record = std::move(record);
    return insertion;
}

} // namespace tabook::playtest
