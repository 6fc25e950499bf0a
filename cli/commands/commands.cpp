#include "cli/commands/commands.hpp"

#include "filter/base/text.hpp"

#include <algorithm>
#include <array>

namespace tabook {

std::span<const Command> commands() {
    static constexpr std::array table{
        Command{Verb::build, "build", "BOOK.md ...", "make an edition; the word `build` may be left out",
                "--format=print --stride=7 --papersize=6x9in book.md", build},
        Command{Verb::edit, "edit", "[BOOK.md]", "write or import a book in the browser, by buttons", "book.md", edit},
        Command{Verb::new_book, "new", "DIR", "start a book or a translation, or copy out a --theme",
                "--rules=stamina my-book\n--translation-of book.md --lang=de de/\n--theme looks", new_book},
        Command{Verb::serve, "serve", "BOOK.md", "show it in a browser, and follow each save", "--port=8000 book.md",
                serve},
        Command{Verb::check, "check", "BOOK.md", "find the mistakes; --stats shows the ways through",
                "--fix --dry-run book.md", check},
        Command{Verb::solve, "solve", "BOOK.md", "find the chance of winning, and the best way",
                "--format=html book.md", solve},
        Command{Verb::graph, "graph", "BOOK.md", "draw the story's map, as html, svg, dot or json",
                "--danger -o map.svg book.md", graph},
        Command{Verb::tune, "tune", "BOOK.md", "find numbers that spoil no spread; --write saves them",
                "--write --papersize=6x9in book.md", tune},
        Command{Verb::lock, "lock", "BOOK.md", "freeze today's numbers", "book.md", lock},
        Command{Verb::rename, "rename", "BOOK.md OLD NEW", "rename a section or item; saves and numbers stay",
                "book.md well spring", rename},
        Command{Verb::merge, "merge", "BOOK.md FILE ...", "take in a copy editor's or playtesters' work",
                "book.md edited.docx", merge},
        Command{Verb::import_book, "import", "FILE ...", "make a book of a Word, text, EPUB, HTML or Twine file",
                "old.docx -o book.md", import_book},
        Command{Verb::lsp, "lsp", "[BOOK.md]", "be the language server of a text editor", "book.md", language_server},
        Command{Verb::help, "help", "[TOPIC]", "explain a command, `settings`, `codes` or `phrases`",
                "settings\nphrases --lang=de\nbash\nzsh\nman", help},
    };
    return table;
}

const Command& command_for(Verb verb) { return *std::ranges::find(commands(), verb, &Command::verb); }

std::string command_names(std::span<const Verb> verbs) {
    std::vector<std::string> names;
    for (const Verb verb : verbs) names.emplace_back(command_for(verb).name);
    return join(names, ", ");
}

} // namespace tabook
