// Every kind of file that --format and --output can ask for. One table drives the commands, their errors, the help
// and completion.
#pragma once

#include "cli/commands/options.hpp"
#include "cli/output/report.hpp"
#include "formats/compose/job.hpp"

#include <variant>

namespace tabook {

struct Danger;
struct Verdict;

/// Of an edition that is one file, any further files are for tabook to keep, and are named by their paths.
using MakeEdition = Files (*)(const Job&, const Options&, Report&);
using MakeMap = std::string (*)(const Job&, const Danger&);
using MakeOdds = std::string (*)(const Verdict&);

/// Rows may share a name, as print is a PDF or HTML.
struct Format {
    enum class Use {
        plain,
        in_all,  // --format=all makes it
        by_name, // only an output's name asks for it
        printed, // it goes to standard output unless an output is named
    };

    std::string_view name;
    std::variant<MakeEdition, MakeMap, MakeOdds> make;
    std::string_view ending;                    // of its default name
    std::vector<std::string_view> extensions{}; // of an output that asks for it; none for a folder
    Use use = Use::plain;

    [[nodiscard]] Verb command() const;
    [[nodiscard]] bool is_folder() const { return extensions.empty(); }
    [[nodiscard]] bool suits(const fs::path& output) const;
};

/// The name that stands for all formats that are `in_all`.
constexpr std::string_view all_formats = "all";

/// A command's formats, with the usual one first.
std::vector<const Format*> formats_of(Verb command);
/// What --format takes with a command.
std::vector<std::string> format_names(Verb command);
/// The first of a command's formats that an output's name asks for, or null.
const Format* format_of_output(Verb command, const fs::path& output);
/// The format that --format names, or else --output, or else the command's usual one. `what` is the thing that it
/// makes.
const Format& chosen_format(const Options& options, std::string_view what);
/// Where --output says, or else where such a file goes by itself.
fs::path output_for(const Format& format, const Options& options, const std::string& stem);

} // namespace tabook
