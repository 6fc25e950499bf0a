#include "cli/commands/commands.hpp"

#include "filter/base/text.hpp"

#include <array>

namespace tabook {

std::span<const Command> commands() {
    static constexpr std::array table{
        Command{"build", "BOOK.md ...", "make an edition; the word `build` may be left out", build},
        Command{"new", "DIR", "start a book, or with --theme copy the templates out", new_book},
        Command{"serve", "BOOK.md", "show it in a browser, and follow each save", serve},
        Command{"check", "BOOK.md", "find the mistakes; --stats shows the ways through", check},
        Command{"solve", "BOOK.md", "find the chance of winning, and the best way", solve},
        Command{"graph", "BOOK.md", "draw the story's map, as html, svg, dot or json", graph},
        Command{"tune", "BOOK.md", "find numbers that spoil no spread; --write saves them", tune},
        Command{"lock", "BOOK.md", "freeze today's numbers", lock},
        Command{"import", "FILE ...", "make a book of a Word, text or Twine file", import_book},
        Command{"help", "[settings]", "show this, or every flag and setting", help},
    };
    return table;
}

} // namespace tabook
