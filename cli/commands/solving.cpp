#include "cli/commands/solving.hpp"

#include "cli/platform/progress.hpp"
#include "filter/game/compile.hpp"
#include "formats/odds/figures.hpp"
#include "formats/odds/question.hpp"

namespace tabook {
namespace {

constexpr long long million = 1'000'000;
constexpr long long usual_work = 150;   // million steps
constexpr long long usual_memory = 500; // MB
constexpr double close_enough = 0.0005; // as less does not show in a report

long long amount_of(const Options& options, std::string_view flag, long long usual) {
    const auto amount = options.has(flag) ? parse_integer(options.value(flag)) : usual;
    if (!amount || *amount < 1 || *amount > million)
        throw Failure(cat("--", flag, " needs a whole number from 1 to ", million, "\nwithout the flag it is ", usual));
    return *amount;
}

/// Returns whether it has shown one. A small book is solved before there is any need.
bool show_estimate(double done, const rules::Odds& odds, const std::string& what) {
    constexpr double late = 0.03;
    if (done < late || odds.exact || odds.middling.chance.low < 1e-6) return false;
    const bool for_all = odds.heroes.size() == 1 || odds.chance.low > odds.chance.high / 2;
    write_stream(stderr, cat(is_terminal(stderr) ? "\r" : "", "a first estimate", what.empty() ? "" : " for " + what,
                             ": with the best play, ", for_all ? "the chance is " : "a middling hero's chance is ",
                             words_for(for_all ? odds.chance : odds.middling.chance), '\n'));
    return true;
}

std::unique_ptr<rules::Solver> solver_for(const Book& book, const Options& options, const Report& report,
                                          const std::function<void(double)>& progress, const std::string& what) {
    rules::Question question = question_about(book, options.value("hero"));
    question.work = million * amount_of(options, "work", usual_work);
    question.memory = static_cast<std::size_t>(million * amount_of(options, "memory", usual_memory));
    question.close_enough = options.has("work") ? 0 : close_enough;
    // The first estimate comes as soon however long the whole may take.
    const double scale = static_cast<double>(question.work) / (million * usual_work);
    question.progress = [&progress, what, scale, is_shown = report.json](double done, const rules::Odds& odds) mutable {
        is_shown = is_shown || show_estimate(done * scale, odds, what);
        progress(was_interrupted() ? 1 : done);
        if (was_interrupted())
            throw Failure("stopped before there was an answer\nless --work gives a rougher one sooner");
    };
    catch_interrupt();
    try {
        return std::make_unique<rules::Solver>(book.game ? book.game->program : compile_game(book),
                                               std::move(question));
    } catch (const rules::TooMuch&) {
        throw Failure("the hero's starting dice can fall in too many ways to list\n"
                      "give the sheet fewer or smaller dice, or fix a score with --hero NAME=NUMBER");
    }
}

} // namespace

Solved::Solved(const Book& book, const Options& options, const Report& report, const std::string& what)
    : progress(progress_line(what.empty() ? "solving" : "solving " + what, !report.json)),
      solver(solver_for(book, options, report, progress, what)), odds(solver->solve()) {
    progress(1);
}

} // namespace tabook
