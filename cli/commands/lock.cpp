// tabook lock: freezes today's numbers; of a translation, marks it as up to date.
#include "cli/commands/commands.hpp"
#include "cli/commands/opening.hpp"
#include "filter/base/text.hpp"
#include "formats/numbering/locking.hpp"
#include "formats/project/languages.hpp"

namespace tabook {
namespace {

void mark_translation(const Project& project, const Options& options, const Sources& sources, Report& report) {
    if (options.has("no-lock") || !shuffle_flag(project.original->book.settings).empty())
        require_original(project, "lock");
    if (project.record_path.empty())
        throw Failure("a translation from standard input has no record beside it\nname its file");
    const Marking marking = mark_up_to_date(translation_in(project, sources), project.record);
    save_lock_file(project.record_path, write_record(marking.record),
                   "what was translated; the numbers are the original's", project, options, report);
    const std::string_view marked = options.has("dry-run") ? "would mark" : "marked";
    report.say(project.record.empty() || marking.marked.empty()
                   ? cat(marked, " all as up to date")
                   : cat(marked, " as up to date: ", in_words(marking.marked, "and")));
    report.record("translation", {{"marked", marking.marked}});
}

} // namespace

void lock(const Options& options, Workspace& workspace, Report& report) {
    const Project project = open_project(options, workspace, report);
    if (report.blocked()) return;
    if (project.original) return mark_translation(project, options, workspace.sources, report);
    save_lock(project, project.numbers, options, report);
}

} // namespace tabook
