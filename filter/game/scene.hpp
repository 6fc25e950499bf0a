// Compiles one section, as the site shows it.
#pragma once

#include "filter/game/steps.hpp"
#include "filter/model/book.hpp"

namespace tabook {

/// `uses_crowd` says that a use may leave a kind over its limit.
void write_scene(const Book& book, const Section& section, bool uses_crowd, StepWriter& steps,
                 Diagnostics& diagnostics);

} // namespace tabook
