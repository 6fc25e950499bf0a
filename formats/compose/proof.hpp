// What a proof shows that readers never see: names, the ways in, answers, and the author's comments.
#pragma once

#include "filter/model/graph.hpp"
#include "formats/compose/job.hpp"

namespace tabook {

class ProofText {
  public:
    ProofText(const Job& job, Edition edition);

    /// What stands above a passage's text.
    [[nodiscard]] Nodes preamble(const Passage& passage, Target self) const;

  private:
    const Job& job_;
    Graph ways_in_;
};

/// A riddle's answers, replies and hints.
Node answer_key(const Job& job, const Riddle& riddle);

} // namespace tabook
