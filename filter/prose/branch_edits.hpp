// Turns a throw or a condition into rules, with all the branches that go back to it.
#pragma once

#include "filter/base/edit.hpp"
#include "filter/prose/telling.hpp"

namespace tabook::prose {

struct BranchEdit {
    Edit edit{};
    std::vector<const Change*> changes{}; // that it writes too
};

// Each takes the index of the first branch, and gives nothing unless all of it is sure.
std::optional<BranchEdit> throw_edit(const Telling& telling, std::size_t root);
std::optional<BranchEdit> condition_edit(const Telling& telling, std::size_t root);

/// How many branches ask what came of the throw.
std::size_t count_outcomes(const Telling& telling, std::size_t root);

} // namespace tabook::prose
