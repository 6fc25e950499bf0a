#include "cli/commands/editing.hpp"

#include "cli/commands/opening.hpp"
#include "cli/output/rewrite.hpp"
#include "cli/platform/system.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"

namespace tabook {
namespace {

/// What tabook keeps for itself is no news to the author.
bool is_own_record(const FileChange& change) { return change.path.parent_path().filename() == ".tabook"; }

void show_change(const WholeFile& file, Report& report) {
    const FileChange change{file.path, bytes_on_disk(file.path, limits::source_bytes), file.text};
    if (change.before == change.after) return report.say(file.path.string() + " would stay as it is");
    write_stream(stdout, diff_of(change));
    report.say(cat("would write ", file.path.string(), " (", file.detail, ")"));
}

} // namespace

void save_changes(const FileChanges& changes, const Options& options, Report& report) {
    if (options.has("dry-run")) {
        for (const FileChange& change : changes)
            if (!is_own_record(change)) write_stream(stdout, diff_of(change));
        return;
    }
    if (!changes.empty()) rewrite_files(changes, folder_of_book(options));
    for (const FileChange& change : changes)
        if (!is_own_record(change)) report.changed(change.path);
}

void save_whole(const std::vector<WholeFile>& files, Delivery& delivery, const Options& options, Report& report) {
    for (auto file = files.rbegin(); file != files.rend(); ++file) delivery.file(file->path, file->text, true);
    if (options.has("dry-run")) {
        for (const WholeFile& file : files) show_change(file, report);
        return;
    }
    delivery.commit_all_or_none();
    for (const WholeFile& file : files) report.wrote(file.path, file.format, file.detail);
}

} // namespace tabook
