#include "cli/commands/playtests.hpp"

#include "cli/commands/editing.hpp"
#include "cli/output/rewrite.hpp"
#include "formats/playtest/comments.hpp"
#include "formats/playtest/findings.hpp"

namespace tabook {
namespace {

using playtest::Finding;
using playtest::Where;

/// Reads the book as it would be. A comment that fell into a block of code would be published.
void require_unseen_by_readers(const playtest::Insertion& insertion, const FileChanges& changes, const Project& project,
                               const ProjectRequest& request, const Sources& sources) {
    Workspace trial;
    trial.sources.files = with_changes(sources.files, changes);
    const std::vector<Section> sections = load_project(request, trial).book.sections;
    for (const auto& [section, written] : insertion.added)
        if (section >= sections.size() || !playtest::has_comment(sections[section], written, trial.sources))
            throw Failure(cat("a comment in the section ", quote(project.book.sections[section].name),
                              " would be read as text, so nothing was merged\n"
                              "give the section a heading, and close any block of code in it"));
}

class PlaytestReport {
  public:
    PlaytestReport(const Project& project, Report& report) : project_(project), report_(report) {}

    void comments(const playtest::Insertion& insertion, bool dry_run, const fs::path& record) {
        report_.say(cat(dry_run ? "would add " : "added ", count_of(insertion.added.size(), "comment"),
                        insertion.present > 0 ? cat("; the book already has ", insertion.present) : ""));
        if (insertion.removed > 0)
            report_.say(cat("left out ", count_of(insertion.removed, "comment"),
                            " that had been merged before; to merge them anew, delete ", record.string()));
        if (!insertion.unplaced.empty())
            report_.say("\nComments on sections that are gone (if one was renamed, give it a `was`, and merge again):");
        std::vector<Report::Facts> rows;
        for (const playtest::Comment& each : insertion.unplaced) {
            report_.say(cat("  ", called(each.where), each.tester.empty() ? "" : ", by " + each.tester, ": ",
                            replace_all(each.text, "\n", "\n    ")));
            rows.push_back({{"label", each.where.label}, {"tester", each.tester}, {"text", each.text}});
        }
        report_.record_rows("playtests", "unplaced", std::move(rows));
    }

    void list(const std::string& key, std::string_view heading, const std::vector<Finding>& findings) {
        if (!findings.empty()) report_.say(cat('\n', heading, ':'));
        std::vector<Report::Facts> rows;
        for (const Finding& each : findings) {
            const std::vector<std::string> testers(each.testers.begin(), each.testers.end());
            report_.say(cat("  ", called(each.where), each.from ? ", coming from " + called(*each.from) : "",
                            each.guess.empty() ? "" : ", " + quote(each.guess), ": ", join(testers, ", "),
                            each.times > testers.size() ? cat(" (", each.times, " times)") : ""));
            Report::Facts& row = rows.emplace_back(Report::Facts{{"section", name_of_section(each.where)}});
            if (each.where.known())
                row.emplace_back("number", project_.numbers[each.where.section]);
            else
                row.emplace_back("label", each.where.label);
            if (each.from) row.emplace_back("from", name_of_section(*each.from));
            if (!each.guess.empty()) row.emplace_back("guess", each.guess);
            row.insert(row.end(), {{"times", each.times}, {"testers", testers}});
        }
        report_.record_rows("playtests", key, std::move(rows));
    }

    /// Returns their names.
    std::vector<std::string> unseen(const std::vector<std::size_t>& sections) {
        constexpr std::size_t width = 100;
        report_.say(sections.empty() ? "\nEvery section was seen."
                                     : cat("\nNobody saw ", count_of(sections.size(), "section"), ':'));
        std::vector<std::string> names;
        std::string line;
        for (const std::size_t section : sections) {
            names.push_back(name_of_section({section}));
            const std::string item = cat(' ', called({section}), section == sections.back() ? "" : ",");
            if (!line.empty() && line.size() + item.size() >= width) report_.say(' ' + std::exchange(line, ""));
            line += item;
        }
        report_.say(line.empty() ? "" : cat(' ', line, '\n'));
        return names;
    }

  private:
    [[nodiscard]] std::string name_of_section(const Where& where) const {
        return where.known() ? project_.book.sections[where.section].name : "";
    }

    [[nodiscard]] std::string called(const Where& where) const {
        if (where.known()) return cat(name_of_section(where), " (", project_.numbers[where.section], ')');
        return where.label.empty() ? "a section that is gone" : quote(where.label) + " (gone)";
    }

    const Project& project_;
    Report& report_;
};

} // namespace

void merge_playtests(const Project& project, const std::vector<fs::path>& files, const Options& book,
                     Workspace& workspace, Report& report) {
    const std::vector<playtest::Save> saves = playtest::read_saves(files, project.book);
    FileChange record{(folder_of_book(book) / ".tabook/merged-comments").lexically_normal()};
    record.before = bytes_on_disk(record.path);
    const playtest::Insertion insertion =
        playtest::insert_comments(saves, project.book, workspace.sources, record.before.value_or(""));
    if (!insertion.edit.empty()) {
        FileChanges changes = changes_of(insertion.edit, workspace.sources);
        require_unseen_by_readers(insertion, changes, project, request_of(book), workspace.sources);
        record.after = insertion.record;
        changes.push_back(record);
        save_changes(changes, book, report);
    }

    const playtest::Findings findings = playtest::findings_in(saves, project.book);
    PlaytestReport told(project, report);
    report.say(cat("read ", count_of(findings.playthroughs, "playthrough"), " by ",
                   count_of(findings.testers.size(), "playtester")));
    told.comments(insertion, book.has("dry-run"), record.path);
    told.list("deaths", "Died at", findings.deaths);
    told.list("endings", "Finished at", findings.endings);
    told.list("stops", "Stopped at", findings.stops);
    told.list("guesses", "Guessed wrong at", findings.guesses);
    report.record("playtests", {{"testers", std::vector(findings.testers.begin(), findings.testers.end())},
                                {"playthroughs", findings.playthroughs},
                                {"added", insertion.added.size()},
                                {"merged-before", insertion.present + insertion.removed},
                                {"unseen", told.unseen(findings.unseen)}});
}

} // namespace tabook
