// The command line.
#pragma once

#include "filter/settings/settings.hpp"

#include <span>

namespace tabook {

/// The commands, which commands.cpp describes.
enum class Verb {
    build,
    edit,
    new_book,
    serve,
    check,
    solve,
    graph,
    tune,
    lock,
    rename,
    merge,
    import_book,
    lsp,
    help
};

/// A flag that is no setting: what a book must not decide for whoever builds it.
struct Flag {
    using Choices = std::vector<std::string> (*)(Verb);

    std::string_view name;
    char letter;
    std::string_view value;     // a placeholder, or nothing for a switch
    std::vector<Verb> commands; // those that take it; none means all
    std::string help;           // which its choices will follow
    Choices choices = nullptr;  // if it is one of a few words
    bool common = false;        // shown by --help
};

std::span<const Flag> flags();

struct Options {
    Verb command = Verb::build;
    bool names_command = false; // as `build` may be left out
    std::vector<fs::path> arguments{};
    std::vector<Assignment> settings{};
    std::multimap<std::string, std::string, std::less<>> given{}; // the Flags

    [[nodiscard]] bool has(std::string_view flag) const { return given.contains(flag); }
    /// The flag's last value, or nothing.
    [[nodiscard]] std::string value(std::string_view flag) const;
};

/// Whether a command that otherwise only looks has been given the flag with which it changes the book.
bool is_changing(const Options& options, std::string_view flag);

/// What --port says, or else the usual one.
int port_for(const Options& options, int usual);

/// "a, b and c", where `last` is "and".
std::string in_words(std::vector<std::string> items, std::string_view last);

/// A word as it must be typed to a shell.
std::string shell_word(const std::string& word);

/// Throws a Failure for wrong usage.
Options parse_options(const std::vector<std::string>& words);

} // namespace tabook
