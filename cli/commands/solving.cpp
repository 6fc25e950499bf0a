#include "cli/commands/solving.hpp"

#include "cli/platform/progress.hpp"
#include "filter/game/compile.hpp"
#include "formats/odds/question.hpp"

namespace tabook {
namespace {

constexpr long long million = 1'000'000;
constexpr long long usual_work = 400;    // million steps
constexpr long long usual_memory = 1200; // MB

long long amount_of(const Options& options, std::string_view flag, long long usual) {
    const auto amount = options.has(flag) ? parse_integer(options.value(flag)) : usual;
    if (!amount || *amount < 1 || *amount > million)
        throw Failure(cat("--", flag, " needs a whole number from 1 to ", million, "\nwithout the flag it is ", usual));
    return *amount;
}

rules::Question question_of(const Book& book, const Options& options, const std::function<void(double)>& progress) {
    rules::Question question = question_about(book, options.value("hero"));
    question.work = million * amount_of(options, "work", usual_work);
    question.memory = static_cast<std::size_t>(million * amount_of(options, "memory", usual_memory));
    question.progress = [&progress](double done) {
        progress(was_interrupted() ? 1 : done);
        if (was_interrupted())
            throw Failure("stopped before there was an answer\nless --work gives a rougher one sooner");
    };
    catch_interrupt();
    return question;
}

rules::Odds odds_from(rules::Solver& solver) {
    try {
        return solver.solve();
    } catch (const rules::TooMuch&) {
        throw Failure("the hero's starting dice can fall in too many ways to list\n"
                      "give the sheet fewer or smaller dice, or fix a score with --hero NAME=NUMBER");
    }
}

} // namespace

Solved::Solved(const Book& book, const Options& options, const Report& report)
    : progress(progress_line("solving", !report.json)),
      solver(book.game ? book.game->program : compile_game(book), question_of(book, options, progress)),
      odds(odds_from(solver)) {
    progress(1);
}

} // namespace tabook
