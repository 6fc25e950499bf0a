// Bellman backups: the chance of winning from a step, for all sheets at once, from the chances after it.
#pragma once

#include "rules/iteration/assignments.hpp"
#include "rules/iteration/fights.hpp"

namespace tabook::rules {

class Backups {
  public:
    /// Gives the chances at a point, or on entering a section.
    using Lookup = std::function<Node(int)>;

    Backups(Pass& pass, Fights& fights, Lookup at_point, Lookup entering, std::function<Node(Node)> coarsened)
        : pass_(pass), model_(pass.model), diagrams_(pass.diagrams), fights_(fights), at_point_(std::move(at_point)),
          entering_(std::move(entering)), coarsened_(std::move(coarsened)), assignments_(pass) {}

    Node of(int section, int step);
    /// Must be called when the diagrams have been renamed.
    void forget() { assignments_.forget(); }

  private:
    /// `at_step` gives the chances at the other steps of the same code.
    Node of_step(const Code& code, int at, int point, const Lookup& at_step);
    Node of_set(const Set& set, int point, Node after, Range distinct);
    Node of_stand(const Stand& stand, const Code& code, int at, int point, const Lookup& at_step);
    Node of_use(int index, Node after);

    Pass& pass_;
    const Model& model_;
    Diagrams& diagrams_;
    Fights& fights_;
    Lookup at_point_;
    Lookup entering_;
    std::function<Node(Node)> coarsened_; // after each offer, as a market would multiply the size
    Assignments assignments_;
};

} // namespace tabook::rules
