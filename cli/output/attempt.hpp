// Turns whatever stops a piece of work into a report.
#pragma once

#include "cli/output/report.hpp"

#include <functional>

namespace tabook {

/// Runs `work`. A Refusal goes among the diagnostics, and anything else that it throws is the report's failure.
void attempt(Workspace& workspace, Report& report, const std::function<void()>& work);
/// The whole of a `main`: does the work, prints the report, and returns the exit status.
int run_program(const std::function<void(Workspace&, Report&)>& work) noexcept;

} // namespace tabook
