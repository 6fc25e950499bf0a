// tabook help: one screen of usage, or the settings. Both come from the tables.
#include "cli/commands.hpp"
#include "cli/system.hpp"
#include "filter/text.hpp"

namespace tabook {
namespace {

std::string row(const std::string& left, std::string_view right, std::size_t width) {
    return cat("  ", left, std::string(std::max(width, left.size() + 2) - left.size(), ' '),
               replace_all(right, "`", ""), '\n');
}

std::string usage() {
    constexpr std::size_t width = 24;
    std::string text = "tabook builds one Markdown gamebook into a site, an EPUB and a printed book.\n\n"
                       "Usage: tabook [COMMAND] [FLAG ...] BOOK.md ...\n\n";
    for (const Command& command : commands())
        text += row(cat(command.name, ' ', command.arguments), command.help, width);
    text += '\n';
    for (const Flag& flag : flags())
        text += row(cat(flag.letter != 0 ? cat('-', flag.letter, ", ") : "", "--", flag.name,
                        flag.value.empty() ? "" : "=", flag.value),
                    flag.help, width);
    return text + row("--SETTING=VALUE", "any setting of the front matter, such as --stride=7", width) +
           "\nExamples:\n"
           "  tabook --format=site book.md\n"
           "  tabook --format=print --stride=7 --papersize=6x9in book.md\n";
}

std::string settings() {
    std::string text = "Each setting is a key of the front matter and a flag of the same name. The flag wins.\n";
    for (const SettingGroup& group : setting_groups()) {
        append(text, '\n', group.title, '\n');
        for (const Setting& setting : group.settings)
            text += row(cat("--", setting.name, setting.value.empty() ? "" : "=", setting.value), setting.help, 32);
    }
    return text;
}

} // namespace

void help(const Options& options, Report& /*report*/) {
    write_stream(stdout, !options.arguments.empty() && options.arguments[0] == "settings" ? settings() : usage());
}

} // namespace tabook
