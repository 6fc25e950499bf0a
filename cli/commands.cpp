#include "cli/commands.hpp"

#include "cli/system.hpp"
#include "filter/text.hpp"

#include <array>

namespace tabook {

std::span<const Command> commands() {
    static constexpr std::array table{
        Command{"build", "BOOK.md ...", "make an edition; the word `build` may be left out", build},
        Command{"new", "DIR", "start a book, or with --theme copy the templates out", new_book},
        Command{"serve", "BOOK.md", "show it in a browser, and follow each save", serve},
        Command{"check", "BOOK.md", "find the mistakes; --stats shows the ways through", check},
        Command{"graph", "BOOK.md", "draw the story's map, as html, svg, dot or json", graph},
        Command{"tune", "BOOK.md", "find numbers that spoil no spread; --write saves them", tune},
        Command{"lock", "BOOK.md", "freeze today's numbers", lock},
        Command{"import", "STORY", "turn a Twine story (.html or .twee) into Markdown", import_story},
        Command{"help", "[settings]", "show this, or every flag and setting", help},
    };
    return table;
}

void attempt(Report& report, const std::function<void()>& work) {
    try {
        work();
    } catch (const Refusal& refusal) {
        report.diagnostics.add(refusal.diagnostic);
    } catch (const fs::filesystem_error& error) {
        report.fail(cat("cannot use ", error.path1().string(), ": ", error.code().message()));
    } catch (const std::bad_alloc&) {
        report.fail("out of memory");
    } catch (const std::exception& error) {
        report.fail(error.what());
    }
}

int run_program(const std::function<void(Report&)>& work) noexcept {
    try {
        prepare_process();
        Report report;
        attempt(report, [&] { work(report); });
        return report.finish();
    } catch (const std::exception&) {
        return failed; // the report itself could not be written
    }
}

} // namespace tabook
