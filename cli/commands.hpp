// The commands. One table drives dispatch, help and "did you mean"; each command has a file of its own.
#pragma once

#include "cli/report.hpp"

#include <functional>

namespace tabook {

struct Command {
    std::string_view name;
    std::string_view arguments;
    std::string_view help;
    void (*run)(const Options&, Report&);
};

std::span<const Command> commands();

void build(const Options& options, Report& report);
void check(const Options& options, Report& report);
void tune(const Options& options, Report& report);
void lock(const Options& options, Report& report);
void import_story(const Options& options, Report& report);
void new_book(const Options& options, Report& report);
void serve(const Options& options, Report& report);
void graph(const Options& options, Report& report);
void help(const Options& options, Report& report);

/// Runs `work`, and puts into the report whatever stops it.
void attempt(Report& report, const std::function<void()>& work);

/// The whole of a `main`: does the work, prints the report, and returns the exit status.
int run_program(const std::function<void(Report&)>& work) noexcept;

} // namespace tabook
