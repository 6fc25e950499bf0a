#include "cli/commands/commands.hpp"
#include "cli/output/attempt.hpp"
#include "cli/platform/system.hpp"

#include <algorithm>

using namespace tabook;

int main(int count, char** arguments) {
    return run_program([&](Workspace& workspace, Report& report) {
        const std::vector<std::string> words(arguments + 1, arguments + count);
        report.json = std::ranges::find(words, "--json") != words.end(); // wrong usage is reported as JSON too
        const Options options = parse_options(words);
        report.dry_run = options.has("dry-run");
        report.strict = options.has("strict");
        if (options.has("version")) return write_stream(stdout, "tabook " TABOOK_VERSION "\n");
        if (options.has("help")) {
            const std::string_view topic = options.names_command ? command_for(options.command).name : "usage";
            return help({.arguments = {topic}}, workspace, report);
        }
        command_for(options.command).run(options, workspace, report);
    });
}
