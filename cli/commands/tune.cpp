// tabook tune: tries the strides and the search on the real pages; with --write, saves what the search finds.
#include "cli/commands/commands.hpp"
#include "cli/commands/opening.hpp"
#include "cli/output/spoilers.hpp"
#include "cli/platform/progress.hpp"
#include "cli/platform/system.hpp"
#include "filter/base/text.hpp"
#include "formats/numbering/numbering.hpp"
#include "formats/pdf/layout/tuning.hpp"
#include "formats/project/languages.hpp"
#include "shuffler/keep.hpp"

#include <algorithm>
#include <cmath>

namespace tabook {
namespace {

constexpr std::size_t most_listed = 10; // spoilers, without --verbose

struct Trial {
    std::string name;
    Score score;
    int stride = 0;
};

std::string padded(const std::string& text, std::size_t width) {
    return std::string(width - std::min(width, text.size()), ' ') + text;
}

Numbers search_with_progress(Tuner& tuner, const Project& project, const Report& report) {
    const auto progress = progress_line("searching", !report.json);
    Numbers numbers = tuner.search(project.locked ? &*project.locked : nullptr, std::cref(progress));
    progress(1);
    return numbers;
}

/// The best few strides, the book's own and the usual ones, in the order of their size.
std::vector<Trial> try_strides(Tuner& tuner, const Book& book) {
    constexpr int largest = 60;
    constexpr std::size_t best_few = 6;
    const Deck deck = deck_of(book);
    if (!misplaced(deck).empty()) return {}; // pins that only the lock has room for
    const int own = book.settings.stride != 0 ? book.settings.stride : default_stride(book.sections.size());
    std::vector<Trial> rows;
    for (int stride = 1; stride <= std::max(own, largest); ++stride)
        if (stride == own || (stride > 1 && stride <= std::min(largest, static_cast<int>(deck.cards.size()) - 1)))
            rows.push_back({cat("stride ", stride), tuner.estimate(deal(deck, {.stride = stride})), stride});
    std::ranges::stable_sort(rows, [](const Trial& a, const Trial& b) { return a.score.beats(b.score); });
    const auto is_of_no_interest = [&](const Trial& row) {
        return row.stride != own && row.stride != 15 && row.stride != 23;
    };
    const auto others = rows.begin() + static_cast<std::ptrdiff_t>(std::min(best_few, rows.size()));
    rows.erase(std::remove_if(others, rows.end(), is_of_no_interest), rows.end());
    for (Trial& row : rows) row.score = tuner.score_of(deal(deck, {.stride = row.stride}));
    std::ranges::sort(rows, {}, &Trial::stride);
    return rows;
}

/// The same files and settings, so that it finds the numbers that the table shows.
std::string command_to_write(const Options& options) {
    std::string command = options.has("no-lock") ? "tabook tune --write --no-lock" : "tabook tune --write";
    for (auto [each, end] = options.given.equal_range("resource-path"); each != end; ++each)
        append(command, " --resource-path=", shell_word(each->second));
    for (const Assignment& setting : options.settings)
        for (const std::string& value : setting.values) append(command, " --", setting.key, '=', shell_word(value));
    for (const fs::path& file : options.arguments) append(command, ' ', shell_word(file.string()));
    return command;
}

void print_table(Tuner& tuner, const Project& project, const Options& options, Report& report) {
    constexpr double bar_length = 24;
    std::vector<Trial> rows = try_strides(tuner, project.book);
    const auto least =
        std::ranges::min_element(rows, [](const Trial& a, const Trial& b) { return a.score.beats(b.score); });
    const int best = least == rows.end() ? 0 : least->stride;
    const Deck deck = deck_of(project.book);
    if (project.locked) rows.push_back({"the lock", tuner.estimate(project.numbers)});
    rows.push_back({"the search", tuner.score_of(search_with_progress(tuner, project, report))});

    std::size_t most = 1;
    for (const Trial& row : rows) most = std::max(most, row.score.spoilers.size());
    std::string table = "            pages  leafing  longest  spoilers\n";
    for (const Trial& row : rows) {
        const std::size_t spoilers = row.score.spoilers.size();
        const auto bar =
            static_cast<std::size_t>(std::ceil(bar_length * static_cast<double>(spoilers) / static_cast<double>(most)));
        const bool now = row.stride != 0 ? !project.locked && deal(deck, {.stride = row.stride}) == project.numbers
                                         : row.name == "the lock";
        const std::string line = cat(row.name, padded(cat(row.score.pages), 17 - row.name.size()),
                                     padded(leafing_of(row.score), 9), padded(cat(row.score.longest_leafing), 9),
                                     padded(cat(spoilers), 10), "  ", replace_all(std::string(bar, '#'), "#", "█"),
                                     row.stride == best && best != 0 ? " <- best stride" : "", now ? " (now)" : "");
        append(table, trim(line), '\n');
        report.record(replace_all(replace_all(row.name, "the ", ""), " ", "-"), facts_of(row.score));
    }
    const Score now = tuner.estimate(project.numbers);
    if (best != 0 && !project.locked && std::ranges::find(rows, best, &Trial::stride)->score.beats(now))
        append(table, "\nFor the best stride, paste this line into the front matter:\n\n    stride: ", best, '\n');
    if (rows.back().score.beats(now))
        append(table, "\nFor the search's numbers, run:\n\n    ", command_to_write(options), '\n');
    else
        table += "\nThe search found no numbers with fewer spoilers or less leafing.\n";
    if (!report.json) write_stream(stdout, table);
}

/// Why the search could not part two sections.
std::string obstacle(const Relation& relation, const Project& project, const Tuner& tuner, const Score& score,
                     const std::vector<bool>& fixed, const std::vector<std::size_t>& spreads) {
    const auto& sections = project.book.sections;
    if (fixed[relation.from] && fixed[relation.to])
        return "neither may move: each is pinned, has another pinned to it, or opens the story or a part";
    const std::size_t room = spreads[sections[relation.from].part];
    for (const std::size_t hub : {relation.kind == Relation::Kind::sibling ? relation.via : relation.from, relation.to})
        if (const std::size_t exits = tuner.relations().exits(hub).size(); exits + 1 > room && exits > 1)
            return cat(quote(sections[hub].name), " and its ", exits,
                       " exits need a spread each, but the sections fill ", count_of(room, "spread"),
                       "; try a smaller page");
    if (room < 8 || score.spoilers.size() > room / 2)
        return cat("the sections fill only ", count_of(room, "spread"),
                   ", too few for their links; try a smaller page, or section-pages: true");
    return project.locked ? "no small change parts them; `tabook tune --write --no-lock` searches afresh"
                          : "the search found no room; another `seed`, or a smaller page, may";
}

void explain_remainder(const Project& project, const Job& job, const Tuner& tuner, const Numbers& numbers, Score score,
                       const std::string& language, bool all) {
    const Deck deck = deck_of(project.book);
    std::vector<std::size_t> spreads;
    for (const Part& part : parts_of(deck)) {
        const auto pages = std::span(score.sections).subspan(part.begin, part.end - part.begin);
        spreads.push_back(static_cast<std::size_t>(spread_of(std::ranges::max(pages, {}, &Pages::last).last) -
                                                   spread_of(std::ranges::min(pages, {}, &Pages::first).first) + 1));
    }
    const std::vector<bool> fixed = fixed_sections(deck, numbers);
    const Score whole = score;
    if (!all) score.spoilers.resize(std::min(score.spoilers.size(), most_listed));
    list_spoilers(job, numbers, score, [&](const Relation& relation) {
        return language + obstacle(relation, project, tuner, whole, fixed, spreads);
    });
}

} // namespace

void tune(const Options& options, Workspace& workspace, Report& report) {
    const bool writes = is_changing(options, "write");
    Project project = open_project(options, workspace, report);
    project.book.settings.proof = false; // it is the readers' pages that count
    if (report.blocked()) return;
    if (!writes) check_holes(project.book, project.numbers, workspace.diagnostics);
    if (project.locked) project.numbers = without_holes(deck_of(project.book), project.numbers);
    require_original(project, writes ? "tune --write" : "tune");
    std::vector<Project> translations = load_translations(project, request_of(options), workspace);
    std::vector<Job> jobs;
    std::vector<std::string> names;
    for (Project& translation : translations) {
        require_same_numbers(translation);
        translation.book.settings.proof = false;
        jobs.push_back(translation.job(workspace));
        names.push_back(translation.paths[0].string());
    }
    if (!names.empty()) report.say(cat("the spoilers of ", in_words(names, "and"), " are counted too"));
    const Job job = project.job(workspace);
    Tuner tuner(job, jobs);
    if (!writes) return print_table(tuner, project, options, report);

    const Numbers numbers = search_with_progress(tuner, project, report);
    const Score before = tuner.estimate(project.numbers);
    const Score after = tuner.score_of(numbers);
    const std::vector<Score> each = names.empty() ? std::vector{after} : tuner.scores_of(numbers);
    for (std::size_t i = 0; i < each.size(); ++i)
        explain_remainder(project, job, tuner, numbers, each[i], i == 0 ? "" : cat("that is in ", names[i - 1], "; "),
                          options.has("verbose"));
    if (report.blocked()) return;
    long long moved = 0;
    for (const std::size_t i : reading_order(numbers)) {
        if (!project.locked || (*project.locked)[i] == 0 || (*project.locked)[i] == numbers[i]) continue;
        report.say(cat(options.has("dry-run") ? "would move " : "moved ", project.book.sections[i].name, " from ",
                       (*project.locked)[i], " to ", numbers[i]));
        ++moved;
    }
    if (!options.has("verbose") && after.spoilers.size() > most_listed)
        report.say("only the first spoilers that remain are listed; --verbose lists them all");
    const std::string_view scope = names.empty() ? "" : ", in all languages together";
    report.say(cat("before: ", describe(before), scope));
    report.say(cat("after:  ", describe(after), scope));
    if (!names.empty()) report.say(cat(project.paths[0].string(), ": ", describe(each[0])));
    for (std::size_t i = 0; i < names.size(); ++i) report.say(cat(names[i], ": ", describe(each[i + 1])));
    report.record("before", facts_of(before));
    report.record("after", facts_of(after));
    if (project.locked) {
        report.record("lock", {{"moved", moved}});
        report.say(cat(count_of(static_cast<std::size_t>(moved), "section"),
                       " left the lock's numbers; --no-lock searches afresh, for less leafing too"));
    }
    save_lock(project, numbers, options, report);
}

} // namespace tabook
