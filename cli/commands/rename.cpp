// tabook rename: gives a section, or something on the sheet, another name.
#include "cli/commands/commands.hpp"
#include "cli/commands/editing.hpp"
#include "cli/commands/opening.hpp"
#include "filter/base/text.hpp"
#include "formats/project/renaming.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// What readers' saves will know it by; nothing for what they do not hold.
std::string first_name_of(const Book& book, const Renaming& renaming) {
    if (renaming.kind == Mention::Kind::section)
        return std::ranges::find(book.sections, renaming.from, &Section::name)->first_name();
    for (const rules::Variable& variable : book.game->program.variables)
        if (variable.key == renaming.from && variable.kind != rules::Variable::Kind::scratch &&
            variable.kind != rules::Variable::Kind::seen)
            return variable.first_key();
    return {};
}

} // namespace

void rename(const Options& options, Workspace& workspace, Report& report) {
    if (options.arguments.size() < 3)
        throw Failure("rename needs a book, the old name and the new one\nas in: tabook rename book.md well spring");
    Options book = options;
    book.arguments.resize(options.arguments.size() - 2);
    const Project project = open_project(book, workspace, report);
    if (report.blocked()) return report.say("nothing was renamed, as the book has mistakes to be mended first");
    if (!project.lock && fs::exists(project.lock_path))
        throw Failure("the lock has to be rewritten too, so it cannot be set aside\nleave the flag out");

    const Renaming renaming = plan_renaming(project.book, options.arguments.rbegin()[1].string(),
                                            options.arguments.back().string(), project.lock.has_value());
    save_changes(renamed_files(project, request_of(book), workspace.sources, renaming), book, report);

    report.say(cat(options.has("dry-run") ? "would rename " : "renamed ", renaming.from, " to ", renaming.to));
    const std::string first = first_name_of(project.book, renaming);
    const bool kept = !first.empty() && (renaming.keeps_first || first != renaming.from);
    if (kept && first != renaming.to)
        report.say(
            cat("its first name, ", first, ", is kept as `was`, so that readers' saves and links go on working"));
    if (!kept && !first.empty())
        report.say("the book has no lock, so it is taken to be unreleased, and no `was` was kept");
    report.record("rename", {{"from", renaming.from}, {"to", renaming.to}, {"was", kept ? first : ""}});
}

} // namespace tabook
