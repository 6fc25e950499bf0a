#include "rules/iteration/assignments.hpp"

#include <array>

namespace tabook::rules {
namespace {

/// Puts variables, counted from 0, in the places of its greatest parts without dice, and lists those.
Amount dice_of(const Amount& amount, std::vector<Amount>& parameters) {
    if (!has_dice(amount)) {
        parameters.push_back(amount);
        return variable(count(parameters) - 1);
    }
    Amount dice{amount.op, amount.value};
    for (const Amount& part : amount.parts) dice.parts.push_back(dice_of(part, parameters));
    return dice;
}

} // namespace

Node Assignments::of(const Set& set, int point, Range ceilings, const Onward& onward) {
    const Node mixtures = diagrams_.remembered({Diagrams::Tag::Kind::mixtures, point, set.variable}, {}, [&] {
        try {
            return mixtures_for(set, point, ceilings, onward.distinct);
        } catch (const TooMuch&) {
            pass_.is_exact = false;
            mixtures_.push_back({.is_uniform = true});
            mixtures_.back().add(0, {Mixture::Source::Kind::unknown}, 0, 1);
            return diagrams_.constant(count(mixtures_) - 1);
        }
    });
    Node chances = pass_.within_horizon(apply(set.variable, mixtures, onward.after, onward.spent), set.amount, point);
    if (program_.variable(set.variable).capped)
        chances = pass_.within_horizon(chances, start_of(set.variable), ceilings);
    return chances;
}

void Assignments::Mixture::add(std::size_t lane, Source source, std::size_t source_lane, double chance) {
    const auto index =
        static_cast<std::size_t>(std::find(sources.rbegin(), sources.rend(), source).base() - sources.begin());
    if (index == 0) sources.push_back(source);
    const Term term{lane, index == 0 ? sources.size() - 1 : index - 1, source_lane, 0};
    if (terms.empty() || terms.back().lane != lane || terms.back().source != term.source ||
        terms.back().source_lane != source_lane)
        terms.push_back(term);
    terms.back().chance += chance;
}

void Assignments::add_lane(Mixture& mixture, std::size_t lane, int variable, const Distribution& outcomes,
                           Values& sheet, Range distinct) {
    using Kind = Mixture::Source::Kind;
    const Layout& layout = diagrams_.layout();
    const int before = item(sheet, variable);
    for (const auto& [value, chance] : outcomes) {
        pass_.budget.spend(1 + count(mixture.sources) / 64);
        item(sheet, variable) = before;
        const Kind kind = assign(program_, sheet, variable, value) == none ? Kind::after : Kind::spent;
        const int after = kind == Kind::spent ? item(sheet, variable) : distinct.nearest(item(sheet, variable));
        if (variable == layout.dense)
            mixture.add(lane, {kind}, layout.lane_of(after), chance);
        else
            mixture.add(lane, {kind, after}, lane, chance);
    }
}

Node Assignments::mixtures_for(const Set& set, int point, Range ceilings, Range distinct) {
    const Variable& own = program_.variable(set.variable);
    const bool is_dense = set.variable == diagrams_.layout().dense;
    std::vector<Amount> parameters;
    const Amount dice = dice_of(set.amount, parameters);
    parameters.push_back(own.zero == none ? number(0) : combine(Op::greater, variable(set.variable), number(0)));
    parameters.push_back(own.capped ? variable(start_of(set.variable)) : number(0));
    const auto domain = [&](int variable) {
        return pass_.window(variable, own.capped && variable == start_of(set.variable)
                                          ? ceilings
                                          : pass_.domains.distinct(point, variable));
    };
    std::vector<Node> operands;
    operands.reserve(parameters.size());
    for (const Amount& parameter : parameters) operands.push_back(formula(diagrams_, parameter, domain, program_));

    Distributions distributions(program_);
    Values sheet(program_.variables.size());
    return diagrams_.combine(
        {Diagrams::Tag::Kind::mixtures, point, set.variable}, operands, no_shortcut,
        [&](Nodes leaves, std::span<double> result) {
            std::ranges::fill(result, mixtures_.size());
            Mixture& mixture = mixtures_.emplace_back();
            mixture.is_uniform =
                !is_dense && std::ranges::all_of(leaves, [&](Node leaf) { return diagrams_.is_constant(leaf); });
            Values read(leaves.size());
            for (std::size_t lane = 0; lane < (mixture.is_uniform ? 1 : result.size()); ++lane) {
                std::ranges::transform(leaves, read.begin(),
                                       [&](Node leaf) { return static_cast<int>(diagrams_.lanes(leaf)[lane]); });
                item(sheet, set.variable) = read[read.size() - 2];
                if (own.capped) item(sheet, start_of(set.variable)) = read.back();
                const std::size_t first = mixture.terms.size();
                add_lane(mixture, lane, set.variable, distributions.of(dice, read), sheet, distinct);
                pass_.budget.spend(distributions.take_work());
                // The rarest throws matter only if they may lead somewhere else than all the others.
                const bool covers_all =
                    own.zero == none && count(mixture.terms) - static_cast<int>(first) > distinct.high - distinct.low;
                if (covers_all || !has_rare_outcomes(dice, read, program_)) continue;
                mixture.add(lane, {Mixture::Source::Kind::unknown}, lane, most_omitted);
                pass_.is_exact = false;
            }
        });
}

Node Assignments::apply(int variable, Node mixtures, Node after, Node spent) {
    const int level = variable == diagrams_.layout().dense ? largest_value : item(diagrams_.layout().levels, variable);
    // From its own level on, `after` and `spent` speak of the new value, and `mixtures` of the old one.
    const auto shortcut = [&](Nodes all) -> std::optional<Node> {
        if (Diagrams::is_leaf(all[0])) return mix(variable, all[0], all[1], all[2]);
        if (std::ranges::any_of(all, [&](Node each) { return diagrams_.level(each) < level; })) return std::nullopt;
        return diagrams_.remembered({Diagrams::Tag::Kind::assign, variable, 1}, all, [&] {
            if (diagrams_.level(all[0]) == level) {
                std::vector<Node> children;
                for (const Node child : diagrams_.children(all[0]))
                    children.push_back(apply(variable, child, all[1], all[2]));
                return diagrams_.branch(variable, diagrams_.span(all[0]).low, children);
            }
            return select(diagrams_, all[0], [&](Node mixture) { return mix(variable, mixture, all[1], all[2]); });
        });
    };
    return diagrams_.combine({Diagrams::Tag::Kind::assign, variable}, std::array{mixtures, after, spent}, shortcut,
                             no_leaves);
}

Node Assignments::mix(int variable, Node index, Node after, Node spent) {
    const auto number = static_cast<int>(diagrams_.lanes(index)[0]);
    const Mixture& mixture = item(mixtures_, number);
    const bool is_dense = variable == diagrams_.layout().dense;
    std::vector<Node> operands;
    operands.reserve(mixture.sources.size());
    for (const auto [kind, value] : mixture.sources) {
        using Kind = Mixture::Source::Kind;
        const Node source = kind == Kind::after ? after : kind == Kind::spent ? spent : pass_.unknown();
        operands.push_back(is_dense ? source : fix(diagrams_, source, variable, value));
    }
    const auto shortcut = [&](Nodes all) -> std::optional<Node> {
        const bool are_alike = std::ranges::all_of(all, [&](Node each) { return each == all[0]; });
        return are_alike && (!is_dense || all[0] == Diagrams::zero || all[0] == Diagrams::one) ? std::optional(all[0])
                                                                                               : std::nullopt;
    };
    std::vector<double> highest;
    return diagrams_.combine(
        {Diagrams::Tag::Kind::mix, number}, operands, shortcut, [&](Nodes leaves, std::span<double> result) {
            highest.assign(result.size(), 0);
            const auto add = [&](std::size_t lane, double chance, double value) {
                result[lane] += chance * value;
                highest[lane] = std::max(highest[lane], value);
            };
            for (const Mixture::Term& term : mixture.terms) {
                const Lanes source = diagrams_.lanes(leaves[term.source]);
                if (!mixture.is_uniform) add(term.lane, term.chance, source[term.source_lane]);
                for (std::size_t lane = 0; mixture.is_uniform && lane < result.size(); ++lane)
                    add(lane, term.chance, source[lane]);
            }
            pass_.budget.spend(count(mixture.terms) * (mixture.is_uniform ? count(result) : 2) / 64);
            for (std::size_t lane = 0; lane < result.size(); ++lane)
                result[lane] = safe_sum(pass_.side, result[lane], highest[lane]);
        });
}

} // namespace tabook::rules
