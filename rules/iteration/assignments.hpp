// The backup of a step that sets a variable, perhaps by dice: a weighted sum of the chances after it.
#pragma once

#include "rules/analysis/distribution.hpp"
#include "rules/iteration/pass.hpp"

#include <deque>

namespace tabook::rules {

class Assignments {
  public:
    struct Onward {
        Node after = Diagrams::zero;
        Node spent = Diagrams::zero; // in the section that the score leads to when it runs out
        Range distinct = anything;   // of the values that it may have after
    };

    explicit Assignments(Pass& pass) : pass_(pass), diagrams_(pass.diagrams), program_(pass.program) {}

    /// `ceilings` are the values that the start of a capped score may have.
    Node of(const Set& set, int point, Range ceilings, const Onward& onward);
    void forget() { mixtures_.clear(); }

  private:
    /// What the step does to all lanes, for one value of everything else that it reads: a sparse matrix.
    struct Mixture {
        struct Source {
            enum class Kind { after, spent, unknown };
            Kind kind = Kind::after;
            int value = 0; // 0 for the dense score, whose value is a lane
            bool operator==(const Source&) const = default;
        };
        struct Term {
            std::size_t lane;
            std::size_t source;
            std::size_t source_lane;
            double chance;
        };
        std::vector<Source> sources{};
        std::vector<Term> terms{};
        bool is_uniform = false; // each lane comes from the same lane, by the terms of the first

        void add(std::size_t lane, Source source, std::size_t source_lane, double chance);
    };

    /// Its leaves are indices of mixtures.
    Node mixtures_for(const Set& set, int point, Range ceilings, Range distinct);
    /// `outcomes` are the amount's in this lane, and `sheet` has the variable and its ceiling.
    void add_lane(Mixture& mixture, std::size_t lane, int variable, const Distribution& outcomes, Values& sheet,
                  Range distinct);
    Node apply(int variable, Node mixtures, Node after, Node spent);
    Node mix(int variable, Node mixture, Node after, Node spent);

    Pass& pass_;
    Diagrams& diagrams_;
    const Program& program_;
    std::deque<Mixture> mixtures_;
};

} // namespace tabook::rules
