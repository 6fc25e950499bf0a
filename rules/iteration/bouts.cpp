#include "rules/iteration/bouts.hpp"

namespace tabook::rules {
namespace {

class Bout {
  public:
    Bout(Pass& pass, Fights& fights, const Fight& fight, const std::function<Node(const State&)>& after)
        : pass_(pass), model_(pass.model), diagrams_(pass.diagrams), fights_(fights), fight_(fight), after_(after),
          point_(model_.flow.point(fight.section, fight.top)) {}

    Node run() && {
        operands_.push_back(find_variants());
        if (!is_listed_) return pass_.unknown();
        for (Variant& variant : variants_)
            for (const State& exit : variant.rounds->exits) variant.exits.push_back(source_of(exit));
        // Each opening has a diagram of its own, but one solving gives the leaves of all.
        Node chances = Diagrams::zero;
        Values values(model_.program.variables.size());
        for (int opening = 0; opening < fight_.opening_count(); ++opening) {
            fight_.open(opening, values);
            Node own = chances_from(opening);
            for (const auto& [variable, range] : fight_.openings) {
                const Node matches = within(diagrams_, variable, exactly(item(values, variable)), range);
                own = choose(diagrams_, matches, own, Diagrams::zero);
            }
            chances = extreme(diagrams_, Side::upper, chances, own);
        }
        for (const Amount& parameter : fight_.parameters) chances = pass_.within_horizon(chances, parameter, point_);
        return chances;
    }

  private:
    struct Source {
        std::size_t operand;
        std::size_t lane;
    };
    /// The fight for one value of its parameters.
    struct Variant {
        std::shared_ptr<const Rounds> rounds;
        std::vector<Source> exits{};
    };

    /// Its leaves are indices of variants.
    Node find_variants() {
        std::vector<Node> parameters;
        for (const Amount& parameter : fight_.parameters)
            parameters.push_back(pass_.value_of(parameter, point_, count(parameters)));
        return diagrams_.combine({Diagrams::Tag::Kind::fight, diagrams_.new_name()}, parameters, no_shortcut,
                                 [&](Nodes leaves, std::span<double> result) {
                                     Values values;
                                     for (const Node leaf : leaves)
                                         values.push_back(static_cast<int>(diagrams_.lanes(leaf)[0]));
                                     std::ranges::fill(result, variants_.size());
                                     variants_.push_back({is_listed_ ? rounds_for(values) : nullptr});
                                     is_listed_ = variants_.back().rounds != nullptr;
                                     pass_.is_exact = pass_.is_exact && is_listed_ && variants_.back().rounds->is_whole;
                                 });
    }

    /// A listing is paid for once, elsewhere. But no pass may need more than it could have made and kept by itself.
    std::shared_ptr<const Rounds> rounds_for(const Values& parameters) {
        constexpr long long least_allowed = 1'000'000;
        const auto [rounds, work] = fights_.listing(fight_, parameters, pass_.budget);
        if (pass_.listings.contains({point_, parameters})) return rounds;
        pass_.listings.emplace(point_, parameters);
        pass_.listing_work += work;
        pass_.listing_bytes += rounds ? rounds->bytes() : 0;
        if (pass_.listing_work > std::max(pass_.budget.work, least_allowed) ||
            pass_.listing_bytes > pass_.budget.memory)
            throw OverBudget{};
        return rounds;
    }

    Source source_of(const State& exit) {
        const Layout& layout = model_.layout;
        Node node = after_(exit);
        for (const int variable : fight_.changed)
            if (variable != layout.dense) node = fix(diagrams_, node, variable, item(exit.values, variable));
        const auto operand =
            static_cast<std::size_t>(std::find(operands_.begin() + 1, operands_.end(), node) - operands_.begin());
        if (operand == operands_.size()) operands_.push_back(node);
        return {operand, layout.lane_of(layout.dense == none ? 0 : item(exit.values, layout.dense))};
    }

    Node chances_from(int opening) {
        return diagrams_.combine({Diagrams::Tag::Kind::fight, diagrams_.new_name()}, operands_, no_shortcut,
                                 [&](Nodes leaves, std::span<double> result) {
                                     const std::size_t solved = solve(leaves);
                                     const auto first = solved + static_cast<std::size_t>(opening) * result.size();
                                     std::ranges::copy(std::span(solutions_).subspan(first, result.size()),
                                                       result.begin());
                                 });
    }

    /// Returns where the chances of its openings begin among the solutions.
    std::size_t solve(Nodes leaves) {
        const Variant& variant = variants_[static_cast<std::size_t>(diagrams_.lanes(leaves[0])[0])];
        const std::size_t first = solved_.add(leaves) * variant.rounds->openings.size();
        if (first < solutions_.size()) return first;
        chances_.clear();
        for (const auto [operand, lane] : variant.exits) chances_.push_back(diagrams_.lanes(leaves[operand])[lane]);
        variant.rounds->solve(pass_.side, chances_, pass_.budget);
        for (const std::uint32_t place : variant.rounds->openings) solutions_.push_back(chances_[place]);
        return first;
    }

    Pass& pass_;
    const Model& model_;
    Diagrams& diagrams_;
    Fights& fights_;
    const Fight& fight_;
    const std::function<Node(const State&)>& after_;
    int point_;
    std::vector<Variant> variants_;
    bool is_listed_ = true;
    std::vector<Node> operands_; // the variants, and then the chances at the exits
    Pool<Node> solved_;
    std::vector<double> solutions_;
    std::vector<double> chances_;
};

} // namespace

Node chances_at_fight(Pass& pass, Fights& fights, const Fight& fight, const std::function<Node(const State&)>& after) {
    return Bout(pass, fights, fight, after).run();
}

} // namespace tabook::rules
