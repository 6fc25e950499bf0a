#include "cli/commands/commands.hpp"

#include <algorithm>
#include <array>

namespace tabook {

std::span<const Command> commands() {
    static constexpr std::array table{
        Command{Verb::build, "build", "BOOK.md ...", "make an edition; the word `build` may be left out", build},
        Command{Verb::edit, "edit", "[BOOK.md]", "write or import a book in the browser, by buttons", edit},
        Command{Verb::new_book, "new", "DIR", "start a book or a translation, or copy out a --theme", new_book},
        Command{Verb::serve, "serve", "BOOK.md", "show it in a browser, and follow each save", serve},
        Command{Verb::check, "check", "BOOK.md", "find the mistakes; --stats shows the ways through", check},
        Command{Verb::solve, "solve", "BOOK.md", "find the chance of winning, and the best way", solve},
        Command{Verb::graph, "graph", "BOOK.md", "draw the story's map, as html, svg, dot or json", graph},
        Command{Verb::tune, "tune", "BOOK.md", "find numbers that spoil no spread; --write saves them", tune},
        Command{Verb::lock, "lock", "BOOK.md", "freeze today's numbers", lock},
        Command{Verb::rename, "rename", "BOOK.md OLD NEW", "rename a section or item; saves and numbers stay", rename},
        Command{Verb::merge, "merge", "BOOK.md FILE ...", "take in a copy editor's or playtesters' work", merge},
        Command{Verb::import_book, "import", "FILE ...", "make a book of a Word, text, EPUB, HTML or Twine file",
                import_book},
        Command{Verb::lsp, "lsp", "[BOOK.md]", "be the language server of a text editor", language_server},
        Command{Verb::help, "help", "[settings]", "show this, or every flag and setting", help},
    };
    return table;
}

const Command& command_for(Verb verb) { return *std::ranges::find(commands(), verb, &Command::verb); }

} // namespace tabook
