// What the parts of one pass over a game share. A pass works out one bound, for some of the heroes.
#pragma once

#include "rules/diagrams/operations.hpp"
#include "rules/iteration/model.hpp"

#include <map>
#include <set>

namespace tabook::rules {

/// How hard a pass tries.
struct Precision {
    int size = 0; // in nodes, beyond which a diagram is coarsened
    /// A score without bounds is followed as far as the rules take it if each is done so often.
    int horizon = 1;
    int small_kind = 6; // of a kind with up to so many things, each way to drop them is tried
};

/// A part of a game, outside which a reader is taken to lose.
struct Restriction {
    Program program{};          // in which some options are closed
    std::vector<Ranges> held{}; // on entering each section
};

struct Pass {
    /// `part` is null for the whole game.
    Pass(const Model& game, const Restriction* part, Ranges some_heroes, Side bound, Precision how_far, Budget allowed)
        : model(game), restriction(part), program(part != nullptr ? part->program : game.program),
          heroes(std::move(some_heroes)), domains(program, game.flow, game.liveness, heroes), side(bound),
          precision(how_far), budget(allowed), diagrams(game.layout, budget) {}
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass() = default;

    /// A chance that is sure to be on its side.
    [[nodiscard]] Node unknown() const { return side == Side::upper ? Diagrams::one : Diagrams::zero; }
    /// The part of a range that is followed.
    [[nodiscard]] Range window(int variable, Range range) const;
    /// Of an amount without dice. `index` tells it from the others that are read at this point.
    Node value_of(const Amount& amount, int point, int index);
    /// The same chances, but unknown where the amount reads what lies beyond the horizon.
    Node within_horizon(Node chances, const Amount& amount, int point);
    Node within_horizon(Node chances, int variable, Range range);

    const Model& model;
    const Restriction* restriction;
    const Program& program;
    Ranges heroes;
    Domains domains;
    Side side;
    Precision precision;
    Budget budget;
    Diagrams diagrams;
    bool is_exact = true;         // but for rounding
    std::map<int, double> merged; // by variable: about how much difference it made where it was coarsened
    bool met_horizon = false;
    // The rounds that it has asked for, by their fight's point and their parameters.
    std::set<std::pair<int, Values>> listings;
    long long listing_work = 0;
    std::size_t listing_bytes = 0;
};

} // namespace tabook::rules
