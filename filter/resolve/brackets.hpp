// Reads square brackets: `[cave]`, `[Go in][cave]`, `[[Go in->cave]]`, `[text]{.class}` and `^[a note]`.
#pragma once

#include "filter/resolve/link_targets.hpp"

namespace tabook::draft {

/// Replaces the Brackets among `nodes` (not deeper) by links whose url is `#name`, by spans and notes, or by text.
/// `in_link` says that none may become a link.
void read_brackets(Nodes& nodes, LinkTargets& targets, Target from, bool in_link, Diagnostics& diagnostics);

} // namespace tabook::draft
