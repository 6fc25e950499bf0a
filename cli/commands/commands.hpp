// The commands. One table drives dispatch, help and "did you mean"; each command has a file of its own.
#pragma once

#include "cli/commands/options.hpp"
#include "cli/output/report.hpp"

namespace tabook {

struct Command {
    Verb verb;
    std::string_view name;
    std::string_view arguments;
    std::string_view help;
    std::string_view examples; // of what follows its name, one on each line
    void (*run)(const Options&, Workspace&, Report&);
};

std::span<const Command> commands();
const Command& command_for(Verb verb);
/// "solve, graph"
std::string command_names(std::span<const Verb> verbs);

void build(const Options& options, Workspace& workspace, Report& report);
void check(const Options& options, Workspace& workspace, Report& report);
void solve(const Options& options, Workspace& workspace, Report& report);
void tune(const Options& options, Workspace& workspace, Report& report);
void lock(const Options& options, Workspace& workspace, Report& report);
void rename(const Options& options, Workspace& workspace, Report& report);
void merge(const Options& options, Workspace& workspace, Report& report);
void import_book(const Options& options, Workspace& workspace, Report& report);
void new_book(const Options& options, Workspace& workspace, Report& report);
void serve(const Options& options, Workspace& workspace, Report& report);
void edit(const Options& options, Workspace& workspace, Report& report);
void language_server(const Options& options, Workspace& workspace, Report& report);
void graph(const Options& options, Workspace& workspace, Report& report);
void help(const Options& options, Workspace& workspace, Report& report);

} // namespace tabook
