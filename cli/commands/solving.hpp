// What `solve` and `graph --danger` share: the solver, run as the flags ask.
#pragma once

#include "cli/commands/options.hpp"
#include "cli/output/report.hpp"
#include "rules/solver/solver.hpp"

namespace tabook {

/// Shows its progress and a first estimate, and throws a Failure on Ctrl+C. The odds point into the solver.
struct Solved {
    Solved(const Book& book, const Options& options, const Report& report, const std::string& what = "");

    std::function<void(double)> progress;
    std::unique_ptr<rules::Solver> solver;
    const rules::Odds& odds;
};

} // namespace tabook
