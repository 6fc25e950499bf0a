// A section's sentences, cut at each "if", with the readers whom each piece is for.
#pragma once

#include "filter/base/text.hpp"
#include "filter/prose/conditions.hpp"
#include "filter/prose/stat_blocks.hpp"

namespace tabook::prose {

struct Branch {
    Words sentence{};
    Words asked{}; // its own condition's words
    Words words{}; // the rest
    Condition condition{};
    /// The index of the branch with the throw or the question that the condition goes back to, which may be this one.
    /// They are turned into rules together or not at all.
    std::size_t root = npos;
    std::optional<Throw> thrown{};
    const StatBlock* fight = nullptr;

    [[nodiscard]] bool leads_on() const { return has(words, Role::link); }
    /// As after "if you win": it is for all who get so far.
    [[nodiscard]] bool is_won() const { return condition.kind == Condition::Kind::passing; }
    [[nodiscard]] Words all() const {
        return asked.empty() ? words : Words(std::min(asked.data(), words.data()), asked.size() + words.size());
    }
};

std::vector<Branch> branches_of(Words section, std::span<const StatBlock> fights, const Game& game);

} // namespace tabook::prose
