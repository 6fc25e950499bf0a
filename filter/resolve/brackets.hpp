// Reads square brackets: `[cave]`, `[Go in][cave]`, `[[Go in->cave]]`, `[text]{.class}` and `^[a note]`.
#pragma once

#include "filter/resolve/link_targets.hpp"

namespace tabook {

/// Replaces the Brackets among `nodes` (not deeper) by links whose url is `#name`, by spans and notes, or by text.
void read_brackets(Nodes& nodes, LinkTargets& targets, Target from, Diagnostics& diagnostics);

/// Replaces the Brackets among `nodes` by text.
void flatten_brackets(Nodes& nodes);

} // namespace tabook
