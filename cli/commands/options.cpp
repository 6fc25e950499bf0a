#include "cli/commands/options.hpp"

#include "cli/commands/commands.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "filter/model/heading_names.hpp"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include <algorithm>
#include <array>

namespace tabook {
namespace {

namespace po = boost::program_options;

constexpr bool common = true;
constexpr std::array flag_table{
    Flag{"format", 'f', "FORMAT", "build graph solve", "site, epub, print, cover, markdown or all", common},
    Flag{"output", 'o', "PATH", "build graph solve import", "where to write; - is standard output", common},
    Flag{"force", 0, "", "build import", "replace what is not this book's"},
    Flag{"stats", 0, "", "check", "with `check`, show the ways through the story"},
    Flag{"write", 0, "", "tune", "with `tune`, save the numbers that it finds"},
    Flag{"hero", 0, "LIST", "solve graph", "with `solve`, fixed scores and talents: skill=10,tracking"},
    Flag{"work", 0, "N", "solve graph", "with `solve`, the millions of steps that it may take"},
    Flag{"memory", 0, "MB", "solve graph", "with `solve`, the memory that it may use"},
    Flag{"danger", 0, "", "graph", "with `graph`, show where readers die, and the best way"},
    Flag{"port", 0, "N", "serve", "with `serve`, the port to try first"},
    Flag{"rules", 0, "NAME", "new", "with `new`, a way of playing: codewords, stamina or saving-rolls"},
    Flag{"no-lock", 0, "", "", "set the lock file aside"},
    Flag{"verbose", 'v', "", "", "list every spoiler"},
    Flag{"metadata", 'M', "KEY=VALUE", "", "a setting, as Pandoc takes it"},
    Flag{"strict", 0, "", "", "fail on warnings too", common},
    Flag{"json", 0, "", "", "report as JSON, on standard error", common},
    Flag{"unsafe-html", 0, "", "", "keep scripts and other unsafe HTML on the site"},
    Flag{"resource-path", 0, "DIR", "", "one more folder that files may come from"},
    Flag{"help", 'h', "", "", "show the commands"},
    Flag{"version", 0, "", "", "show the version"},
};

const Flag* find_flag(std::string_view name) {
    const auto* found = std::ranges::find(flag_table, name, &Flag::name);
    return found == flag_table.end() ? nullptr : found;
}

bool is_switch(std::string_view name) {
    const Setting* setting = find_setting(name);
    return setting != nullptr && setting->value.empty();
}

/// A setting that is a switch may stand alone, as `--titles` or `--no-titles`, and never takes the next word.
std::pair<std::string, std::string> read_switch(const std::string& word) {
    if (word.starts_with("--no-") && is_switch(word.substr(5))) return {word.substr(5), "false"};
    if (word.starts_with("--") && is_switch(word.substr(2))) return {word.substr(2), "true"};
    return {};
}

std::vector<po::option> parse(std::vector<std::string> words) {
    // To `new`, --theme is a switch, and the folder may be left to its default.
    if (!words.empty() && words[0] == "new") std::ranges::replace(words, "--theme", "--theme=theme");
    po::options_description known;
    std::vector<std::string> names = setting_names();
    for (const std::string& name : names) known.add_options()(name.c_str(), po::value<std::string>());
    for (const Flag& flag : flag_table) {
        const std::string name = flag.letter != 0 ? cat(flag.name, ',', flag.letter) : cat(flag.name);
        if (flag.value.empty())
            known.add_options()(name.c_str(), "");
        else
            known.add_options()(name.c_str(), po::value<std::string>());
        names.emplace_back(flag.name);
    }
    try {
        const int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
        return po::command_line_parser(words).options(known).style(style).extra_parser(read_switch).run().options;
    } catch (const po::unknown_option& error) {
        const std::string typed = error.get_option_name().substr(0, error.get_option_name().find('='));
        const std::string bare = typed.substr(std::min(typed.find_first_not_of('-'), typed.size()));
        const auto whole = std::ranges::find_if(
            names, [&](const std::string& name) { return bare.size() > 2 && name.starts_with(bare); });
        throw Failure(cat("there is no flag ", typed, "\n",
                          Suggester(names).hint(whole != names.end() ? *whole : bare, "see tabook --help", "--")));
    } catch (const po::error& error) {
        throw Failure(cat(error.what(), "\nsee tabook --help"));
    }
}

/// The first argument is the command if it names one, or if it is close to one and names no file.
void take_command(Options& options) {
    if (options.arguments.empty()) return;
    const std::string word = options.arguments.front().string();
    std::vector<std::string> names;
    for (const Command& command : commands()) names.emplace_back(command.name);
    const auto meant = Suggester(names).nearest(word);
    if (std::error_code unknown; meant && *meant != word && !fs::exists(word, unknown))
        throw Failure(cat("there is no command or file ", quote(word), "\ndid you mean ", *meant, "?"));
    if (std::error_code unknown;
        !meant && options.arguments.size() > 1 && is_bare_name(word) && !fs::exists(word, unknown))
        throw Failure(cat("there is no command or file ", quote(word), "\nthe commands are ", join(names, ", ")));
    if (meant != word) return;
    options.command = word;
    options.arguments.erase(options.arguments.begin());
}

} // namespace

std::string shell_word(const std::string& word) {
    const bool plain = std::ranges::all_of(word, [](char c) { return is_alnum(c) || contains("-_./=,", {&c, 1}); });
    return plain ? word : cat('\'', replace_all(word, "'", "'\\''"), '\'');
}

std::string format_among(const Options& options, std::string_view formats, std::string_view what) {
    const std::string ending =
        replace_all(ascii_lower(fs::path(options.value("output")).extension().string()), ".", "");
    const std::string format = options.has("format") ? options.value("format")
                               : ending == "gv"      ? "dot"
                               : ending == "txt"     ? "text"
                               : ending.empty()      ? std::string(split_words(formats)[0])
                                                     : ending;
    if (among(format, formats)) return format;
    std::string list = replace_all(formats, " ", ", ");
    list.replace(list.rfind(','), 1, " and");
    throw Failure(cat(what, " has no format ", quote(format), '\n',
                      suggest_among(formats).hint(format, "its formats are " + list)));
}

std::span<const Flag> flags() { return flag_table; }

std::string Options::value(std::string_view flag) const {
    return has(flag) ? std::prev(given.upper_bound(flag))->second : "";
}

Options parse_options(const std::vector<std::string>& words) {
    Options options;
    for (const po::option& option : parse(words)) {
        const std::string value = option.value.empty() ? "" : option.value.front();
        if (option.position_key >= 0)
            options.arguments.emplace_back(value);
        else if (const std::size_t sign = value.find_first_of("=:"); option.string_key == "metadata")
            options.settings.push_back({value.substr(0, sign), {sign == npos ? "true" : value.substr(sign + 1)}});
        else if (find_flag(option.string_key) != nullptr)
            options.given.emplace(option.string_key, value);
        else
            options.settings.push_back({option.string_key, {value}});
    }
    take_command(options);
    for (const auto& [name, value] : options.given)
        if (const std::string_view takers = find_flag(name)->commands;
            !takers.empty() && !among(options.command, takers))
            throw Failure(cat("--", name, " means nothing to tabook ", options.command,
                              "\nit belongs to: ", replace_all(takers, " ", ", ")));
    return options;
}

} // namespace tabook
