// Follows readers forwards, state by state, for what chances do not tell: where they come, and where they are stuck.
#pragma once

#include "rules/iteration/model.hpp"

namespace tabook::rules {

struct StuckWay {
    int section = 0;
    Values hero{};
    std::vector<int> way{};
    /// What matters of the sheet there, by variable.
    std::vector<std::pair<int, int>> holding{};
};

struct Survey {
    std::vector<StuckWay> stuck{};
    std::vector<bool> passed{}; // by point
    bool is_complete = true;
};

Survey survey_of(const Model& model, const std::vector<Values>& heroes, Budget budget);

} // namespace tabook::rules
