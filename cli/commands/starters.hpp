// The starter books, which `new` copies and from which `import` takes a sheet.
#pragma once

#include "cli/commands/options.hpp"

namespace tabook {

/// What --rules may be.
std::vector<std::string> rules_names();

/// The name of the template that --rules asks for, or else of the starter with no rules.
std::string starter_for(const Options& options);

} // namespace tabook
