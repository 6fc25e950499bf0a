// tabook help: one screen of usage, and the references. All of it comes from the tables.
#include "cli/commands/commands.hpp"
#include "cli/platform/system.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "formats/compose/wording.hpp"
#include "formats/theme/theme.hpp"
#include "templates/embedded.hpp"

#include <algorithm>
#include <array>

namespace tabook {
namespace {

constexpr std::size_t screen_width = 80;
constexpr std::size_t indent = 27; // of the meanings

/// Turns help into the markup of the page that is being made.
using Markup = std::string (*)(std::string_view);

/// A term, and its meaning folded beside it.
std::string row(const std::string& term, std::string_view meaning) {
    std::string text = "  " + term;
    std::size_t line_start = 0;
    const std::string plain = replace_all(meaning, "`", "");
    for (const std::string_view word : split_words(plain)) {
        const bool first = word.data() == plain.data();
        if (first ? text.size() + 2 > indent : text.size() - line_start + 1 + word.size() > screen_width)
            line_start = (text += '\n').size();
        text.resize(std::max(text.size() + 1, line_start + indent), ' ');
        text += word;
    }
    return text + '\n';
}

/// A flag or a setting as template variables.
Values option_values(Markup markup, std::string_view name, char letter, std::string_view value, std::string_view help,
                     std::string choices) {
    const std::string usage =
        cat(letter != 0 ? cat('-', letter, ", ") : "", "--", name, value.empty() ? "" : "=", value);
    return {{"name", std::string(name)},     {"letter", letter != 0 ? std::string(1, letter) : ""},
            {"value", markup(value)},        {"help", markup(help)},
            {"choices", std::move(choices)}, {"files", among(value, "FILE PATH OLD.md")},
            {"folders", value == "DIR"},     {"usage", usage},
            {"row", row(usage, help)}};
}

/// As one command takes it; or, in a list of all flags, with the commands that do.
Values flag_values(Markup markup, const Flag& flag, std::optional<Verb> verb) {
    std::string help = flag.help;
    std::vector<std::string> choices;
    if (flag.choices != nullptr) {
        choices = flag.choices(verb.value_or(flag.commands.front()));
        append(help, help.empty() ? "" : ": ", in_words(choices, "or"));
        const auto has_others = [&](Verb each) { return flag.choices(each) != choices; };
        if (!verb && std::ranges::any_of(flag.commands, has_others)) help += "; some commands have their own";
    }
    if (!verb && !flag.commands.empty()) append(help, " (", command_names(flag.commands), ')');
    return option_values(markup, flag.name, flag.letter, flag.value, help, join(choices, " "));
}

Values command_values(Markup markup, const Command& command) {
    std::vector<Values> own;
    for (const Flag& flag : flags())
        if (std::ranges::count(flag.commands, command.verb) > 0) own.push_back(flag_values(markup, flag, command.verb));
    std::vector<Values> examples;
    for (const std::string_view example : split(command.examples, '\n')) examples.push_back({{"words", cat(example)}});
    return {{"name", cat(command.name)},
            {"arguments", markup(command.arguments)},
            {"help", markup(command.help)},
            {"command", cat(command.name)}, // where a flag's name hides its own
            {"examples", std::move(examples)},
            {"own", std::move(own)},
            {"is-build", command.verb == Verb::build},
            {"row", row(cat(command.name, ' ', command.arguments), command.help)}};
}

/// The tables of commands, flags, settings and diagnostics, as template variables.
Values help_values(Markup markup) {
    std::vector<Values> command_list;
    for (const Command& command : commands()) command_list.push_back(command_values(markup, command));
    std::vector<Values> flag_list;
    std::vector<Values> common;
    std::vector<Values> general; // the flags and settings that every command takes
    for (const Flag& flag : flags()) {
        flag_list.push_back(flag_values(markup, flag, std::nullopt));
        if (flag.common) common.push_back(flag_values(markup, flag, Verb::build));
        if (flag.commands.empty()) general.push_back(flag_list.back());
    }
    std::vector<Values> groups;
    std::vector<Values> switches; // the settings that --no-NAME turns off
    for (const SettingGroup& group : setting_groups()) {
        std::vector<Values> settings;
        for (const Setting& each : group.settings) {
            settings.push_back(option_values(markup, each.name, 0, each.value, each.help,
                                             contains(each.value, "|") ? replace_all(each.value, "|", " ") : ""));
            if (each.value.empty()) switches.push_back({{"name", cat(each.name)}});
        }
        general.insert(general.end(), settings.begin(), settings.end());
        groups.push_back({{"title", cat(group.title)}, {"settings", settings}});
    }
    std::vector<Values> codes;
    for (const Problem problem : all_problems())
        codes.push_back({{"code", code_of(problem)}, {"severity", cat(name_of(severity_of(problem)))}});
    return {{"commands", command_list}, {"flags", flag_list}, {"common", common},    {"general", general},
            {"groups", groups},         {"codes", codes},     {"switches", switches}};
}

void print_page(std::string_view name, const Values& values) {
    const Theme theme;
    write_stream(stdout, Renderer(theme, values)(cat("help/", name, ".txt")));
}

/// In the language of --lang, as `wording` takes them.
void print_phrases(const Options& options) {
    std::string language = "en";
    for (const Assignment& setting : options.settings)
        if (setting.key == "lang") language = language_of(ascii_lower(setting.values.back()));
    const auto phrases = embedded_file(cat("wording/", language, ".yaml"));
    if (!phrases)
        throw Failure(cat("tabook has no wording in ", quote(language), "\nleave --lang out for the English phrases"));
    write_stream(stdout, *phrases);
}

std::string for_terminal(std::string_view text) { return replace_all(text, "`", ""); }
std::string for_man(std::string_view text) { return replace_all(for_terminal(text), "-", "\\-"); }
std::string for_markdown(std::string_view text) { return replace_all(text, "|", "\\|"); }

std::string for_zsh(std::string_view text) {
    std::string out = replace_all(for_terminal(text), "'", "'\\''");
    for (const char* sign : {"[", "]", ":"}) out = replace_all(out, sign, cat('\\', sign));
    return out;
}

struct Topic {
    std::string_view name;
    Markup markup;
};

constexpr std::array help_topics{Topic{"usage", for_terminal},   Topic{"settings", for_terminal},
                                 Topic{"codes", for_terminal},   Topic{"man", for_man},
                                 Topic{"bash", for_terminal},    Topic{"zsh", for_zsh},
                                 Topic{"markdown", for_markdown}};

} // namespace

void help(const Options& options, Workspace& /*workspace*/, Report& /*report*/) {
    const std::string name = options.arguments.empty() ? "usage" : options.arguments[0].string();
    if (name == "phrases") return print_phrases(options);
    std::vector<std::string> names{"phrases"};
    for (const Command& command : commands()) {
        if (command.name == name) return print_page("command", command_values(for_terminal, command));
        names.emplace_back(command.name);
    }
    for (const Topic& topic : help_topics) {
        if (topic.name == name) return print_page(name, help_values(topic.markup));
        names.emplace_back(topic.name);
    }
    throw Failure(
        cat("there is no help on ", quote(name), '\n', Suggester(names).hint(name, "try tabook help settings")));
}

} // namespace tabook
