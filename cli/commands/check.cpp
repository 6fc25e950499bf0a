// tabook check: all that a build would say of the book, without the build.
#include "cli/commands/against.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/fixing.hpp"
#include "cli/commands/opening.hpp"
#include "cli/platform/system.hpp"
#include "filter/base/text.hpp"
#include "filter/checks/stats.hpp"
#include "filter/model/graph.hpp"
#include "formats/epub/epub.hpp"
#include "formats/print/print_html.hpp"
#include "formats/project/checking.hpp"
#include "formats/site/site.hpp"

#include <algorithm>

namespace tabook {
namespace {

void report_stats(const Book& book, Report& report) {
    const Stats stats = story_stats(book);
    const auto names = [&](const std::vector<std::size_t>& sections) {
        std::vector<std::string> list;
        list.reserve(sections.size());
        for (const std::size_t section : sections) list.push_back(book.sections[section].name);
        return list;
    };
    std::string text = "The shortest way to each ending:\n";
    Report::Facts ways;
    const std::vector<std::size_t> sent_to = sheet_targets(book);
    for (const Stats::Way& way : stats.shortest) {
        const std::string& name = book.sections[way.ending].name;
        const bool by_sheet = std::ranges::count(sent_to, way.ending) > 0;
        append(text, "  ", name,
               way.length == 0 ? (by_sheet ? " is where the sheet sends a reader" : " cannot be reached")
                               : cat(", in ", count_of(way.length, "section"), ": "),
               join(names(way.sections), " > "), '\n');
        ways.emplace_back(name, names(way.sections));
    }
    const std::string goal = stats.winning ? book.sections[*stats.winning].name : "";
    append(text, "\nEvery way to ", stats.winning ? goal : "an ending", " passes:\n  ",
           stats.unavoidable.empty() ? "(there is no such way)" : join(names(stats.unavoidable), ", "),
           "\n\nThe shortest reading has ", count_of(stats.fewest_words, "word"), ", and a typical one ",
           count_of(stats.typical_words, "word"), ".\n\n");
    if (book.game)
        text += "These ways take any link, whatever its rule. `tabook solve` finds one that the rules allow.\n\n";
    report.record("shortest-ways", std::move(ways));
    report.record("stats", {{"winning-ending", goal},
                            {"unavoidable", names(stats.unavoidable)},
                            {"shortest-words", stats.fewest_words},
                            {"typical-words", stats.typical_words}});
    if (!report.json) write_stream(stdout, text);
}

} // namespace

void check(const Options& options, Workspace& workspace, Report& report) {
    if (is_changing(options, "fix")) apply_fixes(options, workspace, report);
    Project project = open_project(options, workspace, report);
    check_editions(project, workspace);
    if (project.numbers.empty()) return;
    const Job job = project.job(workspace);
    check_against(options, project, workspace);
    if (options.has("stats")) report_stats(project.book, report);
    if (project.book.settings.theme.empty()) return;
    // A template shows its faults when it is used.
    project.book.settings.seal_rounds = 1;
    make_site(job);
    make_epub(job);
    make_print_html(job);
}

} // namespace tabook
