#include "cli/commands/import_rules.hpp"

#include "cli/commands/fixing.hpp"
#include "filter/base/text.hpp"
#include "importers/sheet/sheet.hpp"

namespace tabook {
namespace {

std::string with_sheet(std::string source, const FittedSheet& sheet) {
    return source.insert(source.find("\n---\n") + 1, sheet.yaml());
}

/// Says of the file that is to be written what the trial has said of its source.
std::size_t list_the_rest(const Workspace& trial, const fs::path& path, Workspace& workspace) {
    const auto file = static_cast<std::uint32_t>(workspace.sources.size());
    workspace.sources.emplace_back(path, trial.sources[0].saved());
    std::size_t count = 0;
    for (const Diagnostic& each : trial.diagnostics.sorted()) {
        if (each.problem != Problem::prose_rule) continue;
        workspace.diagnostics.add(each.problem, {file, each.place.offset, each.place.length}, each.message, each.hint);
        ++count;
    }
    return count;
}

} // namespace

RuleCounts add_rules(std::string& source, const fs::path& path, std::string_view starter, const LoadSource& load,
                     Workspace& workspace) {
    Workspace trial;
    FittedSheet sheet(starter, load(source, trial).book);
    trial = {};
    if (const Project project = load(with_sheet(source, sheet), trial); project.book.game)
        sheet.take_starts(project.book, workspace.diagnostics);
    source = with_sheet(std::move(source), sheet);

    std::vector<std::string> done;
    for (int round = 0;; ++round) {
        trial = {};
        load(source, trial);
        if (round == rounds_of_fixing) break;
        const FileChanges changes = changes_of(sure_fixes(trial, done), trial.sources);
        if (changes.empty()) break;
        source = changes[0].after;
    }
    return {done.size(), list_the_rest(trial, path, workspace)};
}

} // namespace tabook
