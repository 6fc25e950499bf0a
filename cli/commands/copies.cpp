#include "cli/commands/copies.hpp"

#include "cli/commands/editing.hpp"
#include "cli/commands/opening.hpp"
#include "cli/output/rewrite.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/docx/docx.hpp"
#include "formats/project/merging.hpp"
#include "importers/typed/import.hpp"

#include <algorithm>

namespace tabook {
namespace {

fs::path kept_copy(const Options& book, const std::string& id) {
    const fs::path& source = book.arguments.at(0);
    if (source == "-")
        throw Failure("a copy editor's changes cannot be merged into standard input\nname the book's file");
    const std::string stem = fs::is_directory(source) ? "" : source.stem().string() + '.';
    return (folder_of_book(book) / ".tabook" / cat(stem, id, ".docx")).lexically_normal();
}

struct WordFile {
    Nodes blocks;
    std::string id;
    std::string title;
};

WordFile read_word_file(const fs::path& file, Diagnostics& diagnostics) {
    const std::string bytes = read_file(file, limits::unpacked_bytes);
    if (!bytes.starts_with("PK") || contains(std::string_view(bytes).substr(0, 100), "vnd.oasis.opendocument"))
        throw Failure(cat(file.string(), " is no Word file that tabook can merge\n",
                          "open the edited copy in a word processor, and save it as .docx with no password"));
    Typescript script = read_document(bytes, file.string(), "", diagnostics);
    WordFile made{with_lists(std::move(script.blocks)), "", ""};
    walk(made.blocks, [&](const Node& node) {
        if (const auto* anchor = node.as<Anchor>(); anchor != nullptr && anchor->name.starts_with(copy_mark))
            made.id = anchor->name.substr(copy_mark.size());
    });
    if (const std::string* id = find_value(script.properties, copy_mark)) made.id = *id;
    if (const std::string* title = find_value(script.properties, "title")) made.title = *title;
    if (made.id.empty() || !std::ranges::all_of(made.id, is_alnum))
        throw Failure(
            cat(file.string(), " is not a copy that tabook has made, or its text was pasted into a new file\n",
                "only a file from --format=docx can be merged; `tabook import` makes a new book of any other"));
    return made;
}

[[noreturn]] void refuse_unknown_copy(const fs::path& file, const WordFile& returned, const fs::path& kept,
                                      const Book& book) {
    std::error_code unknown;
    for (const auto& entry : fs::directory_iterator(kept.parent_path(), unknown))
        if (entry.path().filename().string().ends_with(returned.id + ".docx"))
            throw Failure(cat(file.string(), " is a copy of another book in this folder\nif you have only renamed the ",
                              "book's file, rename ", entry.path().string(), " to ", kept.filename().string()));
    if (!returned.title.empty() && returned.title != book.settings.title)
        throw Failure(cat(file.string(), " is a copy of another book, ", quote(returned.title),
                          "\nmerge it into that one; if it is this one, bring back ", kept.string()));
    throw Failure(cat(file.string(), " cannot be merged, as the copy that was sent, ", kept.string(),
                      ", is missing\nif it is of this book, put the file that you sent there"));
}

std::string digest_of_text(const Project& project, const Sources& sources) {
    std::string digests;
    for (const Source& source : sources)
        if (source.path() != project.lock_path) digests += sha256(source.text());
    return hex(sha256(digests).substr(0, 8));
}

/// The lines of the record, but for those of merges that the author has undone by going back to the book as it was.
std::string standing_merges(const std::string& record, const std::string& digest) {
    return record.substr(0, ('\n' + record).find('\n' + digest));
}

std::set<std::string> keys_in(const std::string& record) {
    std::set<std::string> keys;
    for (const std::string_view line : split(record, '\n'))
        for (const std::string_view key : split_words(line.substr(std::min(line.find(' '), line.size()))))
            keys.emplace(key);
    return keys;
}

} // namespace

Files copy_for_editor(const Job& job, const Options& options, Report& /*report*/) {
    const File copy = make_docx(job);
    return {copy, {kept_copy(options, copy.name).string(), copy.bytes}};
}

void merge_edited_copy(const Project& project, const fs::path& file, const Options& book, Workspace& workspace,
                       Report& report) {
    const WordFile returned = read_word_file(file, workspace.diagnostics);
    const fs::path kept = kept_copy(book, returned.id);
    if (!fs::exists(kept)) refuse_unknown_copy(file, returned, kept, project.book);
    const WordFile sent = read_word_file(kept, workspace.diagnostics);
    if (sent.id != returned.id)
        throw Failure(cat(kept.string(), " is not the copy that was sent\nput that file there"));

    FileChange record{fs::path(kept).replace_extension(".merged")};
    record.before = bytes_on_disk(record.path);
    const std::string digest = digest_of_text(project, workspace.sources);
    record.after = standing_merges(record.before.value_or(""), digest);
    Merged merged =
        merge_copy(project, request_of(book), sent.blocks, returned.blocks, keys_in(record.after), workspace);
    if (report.blocked()) return report.say("nothing was merged");
    if (!merged.changes.empty()) {
        append(record.after, digest, ' ', join(merged.keys, " "), '\n');
        merged.changes.push_back(record);
    }
    save_changes(merged.changes, book, report);

    if (merged.keys.empty())
        report.say(cat(file.string(), " has nothing new"));
    else
        report.say(cat(book.has("dry-run") ? "would merge " : "merged ", count_of(merged.made, "change"), " and ",
                       count_of(merged.comments, "comment"),
                       merged.refused > 0 ? cat("; ", count_of(merged.refused, "change"), " could not be made") : ""));
    if (merged.earlier > 0)
        report.say(cat("what was merged before is passed over; to have it again, delete ", record.path.string()));
    if (merged.withdrawn > 0)
        report.say(cat("it lacks ", merged.withdrawn, " of the changes and comments that were merged from this copy ",
                       "before; they stay in your source"));
    report.record("merge", {{"changes", merged.made},
                            {"comments", merged.comments},
                            {"refused", merged.refused},
                            {"earlier", merged.earlier}});
}

} // namespace tabook
