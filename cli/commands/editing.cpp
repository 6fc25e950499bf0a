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

void preview_file(const fs::path& path, std::string text, const std::string& detail, Report& report) {
    const FileChange change{path, bytes_on_disk(path, limits::source_bytes), std::move(text)};
    if (change.before == change.after) return report.say(path.string() + " would stay as it is");
    write_stream(stdout, diff_of(change));
    report.say(cat("would write ", path.string(), " (", detail, ")"));
}

} // namespace tabook
