#include "cli/commands/options.hpp"

#include "cli/commands/commands.hpp"
#include "cli/commands/formats.hpp"
#include "cli/commands/starters.hpp"
#include "filter/base/decode.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "filter/model/heading_names.hpp"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include <algorithm>

namespace tabook {
namespace {

namespace po = boost::program_options;

const Flag* find_flag(std::string_view name) {
    const auto found = std::ranges::find(flags(), name, &Flag::name);
    return found == flags().end() ? nullptr : &*found;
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
    for (const Flag& flag : flags()) {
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
    options.command = std::ranges::find(commands(), word, &Command::name)->verb;
    options.names_command = true;
    options.arguments.erase(options.arguments.begin());
}

void require_taken(const Flag& flag, Verb verb) {
    if (flag.commands.empty() || std::ranges::count(flag.commands, verb) > 0) return;
    throw Failure(cat("--", flag.name, " means nothing to tabook ", command_for(verb).name,
                      "\nit belongs to: ", command_names(flag.commands)));
}

} // namespace

std::span<const Flag> flags() {
    constexpr bool common = true;
    static const std::vector<Flag> table{
        {"format", 'f', "FORMAT", {Verb::build, Verb::graph, Verb::solve}, "", format_names, common},
        {"output",
         'o',
         "PATH",
         {Verb::build, Verb::graph, Verb::solve, Verb::import_book},
         "where to write; - is standard output",
         nullptr,
         common},
        {"force", 0, "", {Verb::build, Verb::import_book}, "replace what is not this book's"},
        {"stats", 0, "", {Verb::check}, "show the ways through the story"},
        {"against", 0, "OLD.md", {Verb::check, Verb::solve}, "say what has changed since an old edition"},
        {"fix", 0, "", {Verb::check}, "mend the mistakes whose remedy is sure"},
        {"write", 0, "", {Verb::tune}, "save the numbers that it finds"},
        {"dry-run",
         0,
         "",
         {Verb::check, Verb::tune, Verb::lock, Verb::rename, Verb::merge, Verb::import_book},
         "show what would change in the book's files, and change nothing"},
        {"danger", 0, "", {Verb::graph}, "show where readers die, and the best way"},
        {"hero", 0, "LIST", {Verb::solve, Verb::graph}, "fixed scores and talents for the odds: skill=10,tracking"},
        {"work", 0, "N", {Verb::solve, Verb::graph}, "the millions of steps that finding the odds may take"},
        {"memory", 0, "MB", {Verb::solve, Verb::graph}, "the memory that finding the odds may use"},
        {"port", 0, "N", {Verb::serve, Verb::edit}, "the port to try first"},
        {"no-browser", 0, "", {Verb::edit}, "only print the address"},
        {"rules",
         0,
         "NAME",
         {Verb::new_book, Verb::import_book},
         "a way of playing",
         [](Verb) { return rules_names(); }},
        {"no-lock", 0, "", {}, "set the lock file aside"},
        {"verbose", 'v', "", {}, "list every spoiler"},
        {"metadata", 'M', "KEY=VALUE", {}, "a setting, as Pandoc takes it"},
        {"strict", 0, "", {}, "fail on warnings too", nullptr, common},
        {"json", 0, "", {}, "report as JSON, on standard error", nullptr, common},
        {"encoding", 0, "NAME", {}, "how to read a file that is not UTF-8, such as windows-1251"},
        {"unsafe-html", 0, "", {}, "keep scripts and other unsafe HTML on the site"},
        {"resource-path", 0, "DIR", {}, "one more folder that files may come from"},
        {"help", 'h', "", {}, "show the commands, or the flags of the one that is given"},
        {"version", 0, "", {}, "show the version"},
    };
    return table;
}

bool is_changing(const Options& options, std::string_view flag) {
    if (options.has("dry-run") && !options.has(flag))
        throw Failure(cat("--dry-run shows what --", flag, " would change\ngive both"));
    return options.has(flag);
}

int port_for(const Options& options, int usual) {
    const auto wanted = options.has("port") ? parse_integer(options.value("port")) : usual;
    if (!wanted || *wanted < 0 || *wanted > 65535)
        throw Failure(cat("--port must be a number from 0 to 65535, not ", quote(options.value("port"))));
    return static_cast<int>(*wanted);
}

std::string shell_word(const std::string& word) {
    const bool plain = std::ranges::all_of(word, [](char c) { return is_alnum(c) || contains("-_./=,", {&c, 1}); });
    return plain ? word : cat('\'', replace_all(word, "'", "'\\''"), '\'');
}

std::string in_words(std::vector<std::string> items, std::string_view last) {
    if (items.size() < 2) return join(items, "");
    const std::string end = std::move(items.back());
    items.pop_back();
    return cat(join(items, ", "), ' ', last, ' ', end);
}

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
    for (const auto& [name, value] : options.given) require_taken(*find_flag(name), options.command);
    if (options.has("encoding")) require_encoding(options.value("encoding"));
    return options;
}

} // namespace tabook
