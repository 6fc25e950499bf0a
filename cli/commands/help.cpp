// tabook help: one screen of usage, and the references. All of it comes from the tables.
#include "cli/commands/commands.hpp"
#include "cli/commands/formats.hpp"
#include "cli/platform/system.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "formats/theme/theme.hpp"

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

std::string all_format_names() {
    std::vector<std::string> names;
    for (const Verb verb : {Verb::build, Verb::graph, Verb::solve})
        for (const std::string& name : format_names(verb))
            if (std::ranges::count(names, name) == 0) names.push_back(name);
    return join(names, " ");
}

/// A flag or a setting as template variables.
Values option_values(Markup markup, std::string_view name, char letter, std::string_view value, std::string_view help) {
    const std::string choices = contains(value, "|") ? replace_all(value, "|", " ")
                                : name == "format"   ? all_format_names()
                                                     : "";
    const std::string usage =
        cat(letter != 0 ? cat('-', letter, ", ") : "", "--", name, value.empty() ? "" : "=", value);
    return {{"name", std::string(name)}, {"letter", letter != 0 ? std::string(1, letter) : ""},
            {"value", markup(value)},    {"help", markup(help)},
            {"choices", choices},        {"files", among(value, "FILE PATH")},
            {"folders", value == "DIR"}, {"usage", usage},
            {"row", row(usage, help)}};
}

/// A file of templates/help/, filled from the tables of commands, flags, settings and diagnostics.
std::string page(const std::string& name, Markup markup) {
    const auto option = std::bind_front(option_values, markup);
    std::vector<Values> command_list;
    for (const Command& command : commands())
        command_list.push_back(
            {{"name", cat(command.name)},
             {"arguments", markup(command.arguments)},
             {"help", markup(command.help)},
             {"row", command.verb == Verb::build ? "" : row(cat(command.name, ' ', command.arguments), command.help)}});
    std::vector<Values> flag_list;
    for (const Flag& flag : flags())
        flag_list.emplace_back(option(flag.name, flag.letter, flag.value, flag.help))
            .emplace_back("common", flag.common);
    std::vector<Values> options = flag_list;
    std::vector<Values> groups;
    for (const SettingGroup& group : setting_groups()) {
        std::vector<Values> settings;
        for (const Setting& setting : group.settings)
            options.push_back(settings.emplace_back(option(setting.name, 0, setting.value, setting.help)));
        groups.push_back({{"title", cat(group.title)}, {"settings", settings}});
    }
    std::vector<Values> codes;
    for (const Problem problem : all_problems())
        codes.push_back({{"code", code_of(problem)}, {"severity", cat(name_of(severity_of(problem)))}});
    const Theme theme;
    return Renderer(
        theme,
        {{"commands", command_list}, {"flags", flag_list}, {"groups", groups}, {"options", options}, {"codes", codes}})(
        "help/" + name);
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
    std::string name = options.arguments.empty() ? "usage" : options.arguments[0].string();
    if (std::ranges::count(commands(), name, &Command::name) > 0) name = "settings";
    std::vector<std::string> names;
    for (const Topic& topic : help_topics) {
        if (topic.name == name) return write_stream(stdout, page(name + ".txt", topic.markup));
        names.emplace_back(topic.name);
    }
    throw Failure(
        cat("there is no help on ", quote(name), '\n', Suggester(names).hint(name, "try tabook help settings")));
}

} // namespace tabook
