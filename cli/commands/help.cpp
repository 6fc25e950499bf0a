// tabook help: one screen of usage, and the references. All of it comes from the tables.
#include "cli/commands/commands.hpp"
#include "cli/platform/system.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "formats/theme/theme.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr std::size_t screen_width = 80;
constexpr std::size_t indent = 27; // of the meanings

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

/// A flag or a setting as template variables. `markup` is its help for the page that is being made.
Values option_values(std::string_view name, char letter, std::string_view value, std::string_view help,
                     const auto& markup) {
    const std::string choices = contains(value, "|") ? replace_all(value, "|", " ")
                                : name == "format"   ? "site epub print cover markdown all html svg dot json text"
                                                     : "";
    return {{"name", std::string(name)},
            {"letter", letter != 0 ? std::string(1, letter) : ""},
            {"value", markup(value)},
            {"help", markup(help)},
            {"choices", choices},
            {"files", among(value, "FILE PATH")},
            {"folders", value == "DIR"},
            {"usage", cat(letter != 0 ? cat('-', letter, ", ") : "", "--", name, value.empty() ? "" : "=", value)}};
}

/// A file of templates/help/, filled from the tables of commands, flags, settings and diagnostics.
std::string page(const std::string& name, const std::function<std::string(std::string_view)>& markup) {
    const auto option = [&](std::string_view key, char letter, std::string_view value, std::string_view help) {
        Values values = option_values(key, letter, value, help, markup);
        values.emplace_back("row", row(std::get<std::string>(values.back().second), help));
        return values;
    };
    std::vector<Values> command_list;
    for (const Command& command : commands())
        command_list.push_back(
            {{"name", cat(command.name)},
             {"arguments", markup(command.arguments)},
             {"help", markup(command.help)},
             {"row", command.name == "build" ? "" : row(cat(command.name, ' ', command.arguments), command.help)}});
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

} // namespace

void help(const Options& options, Workspace& /*workspace*/, Report& /*report*/) {
    constexpr std::string_view topics = "settings codes man bash zsh markdown";
    std::string topic = options.arguments.empty() ? "usage" : options.arguments[0].string();
    if (std::ranges::find(commands(), topic, &Command::name) != commands().end()) topic = "settings";
    if (topic != "usage" && !among(topic, topics))
        throw Failure(cat("there is no help on ", quote(topic), '\n',
                          suggest_among(topics).hint(topic, "try tabook help settings")));
    write_stream(
        stdout, page(topic + ".txt", [&](std::string_view text) {
            if (topic == "markdown") return replace_all(text, "|", "\\|");
            const std::string plain = replace_all(text, "`", "");
            if (topic == "man") return replace_all(plain, "-", "\\-");
            return topic == "zsh"
                       ? replace_all(replace_all(replace_all(replace_all(plain, "'", "'\\''"), "[", "\\["), "]", "\\]"),
                                     ":", "\\:")
                       : plain;
        }));
}

} // namespace tabook
