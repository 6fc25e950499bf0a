#include "cli/commands/fixing.hpp"

#include "cli/commands/against.hpp"
#include "cli/commands/editing.hpp"
#include "cli/commands/opening.hpp"
#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {

Edit sure_fixes(const Workspace& workspace, std::vector<std::string>& done) {
    Edit edit;
    std::multimap<Place, Replacement> taken;
    const auto clashes = [&](const Replacement& one) {
        const auto next = taken.lower_bound(one.place);
        return std::any_of(next == taken.begin() ? next : std::prev(next), taken.upper_bound(one.place.after()),
                           [&](const auto& other) { return clash(other.second, one); });
    };
    for (const Diagnostic& each : workspace.diagnostics.sorted()) {
        if (!each.fix || !each.fix->sure || std::ranges::any_of(each.fix->edit, clashes)) continue;
        edit.insert(edit.end(), each.fix->edit.begin(), each.fix->edit.end());
        for (const Replacement& one : each.fix->edit) taken.emplace(one.place, one);
        done.push_back(cat(workspace.sources.file_and_line(each.fix->edit.front().place), ": ", each.fix->title));
    }
    return edit;
}

void apply_fixes(const Options& options, Workspace& workspace, Report& report) {
    FileChanges all;
    std::vector<std::string> done;
    for (int round = 0; round < rounds_of_fixing; ++round) {
        workspace = {};
        workspace.sources.files = with_changes({}, all);
        try {
            check_against(options, open_project(options, workspace, report), workspace);
        } catch (const Refusal& refusal) {
            workspace.diagnostics.add(refusal.diagnostic);
        }
        const FileChanges changes = changes_of(sure_fixes(workspace, done), workspace.sources);
        if (changes.empty()) break;
        for (const FileChange& change : changes) {
            const auto earlier = std::ranges::find(all, change.path, &FileChange::path);
            (earlier != all.end() ? *earlier : all.emplace_back(change)).after = change.after;
        }
    }
    workspace = {};
    if (options.has("dry-run")) workspace.sources.files = with_changes({}, all);
    save_changes(all, options, report);
    for (const std::string& fix : done) report.say(cat(options.has("dry-run") ? "would fix " : "fixed ", fix));
    if (done.empty()) report.say("nothing had a remedy that is sure, so nothing was changed");
    report.record("fixes", {{"applied", std::move(done)}});
}

} // namespace tabook
