#include "rules/diagrams/operations.hpp"

#include <array>
#include <bit>
#include <limits>
#include <map>
#include <numeric>

namespace tabook::rules {
namespace {

using Operation = Diagrams::Tag::Kind;
using Result = std::span<double>;

Node identity(Diagrams& diagrams, int variable, Range range) {
    if (variable == diagrams.layout().dense) {
        std::vector<double> lanes(diagrams.width());
        std::iota(lanes.begin(), lanes.end(), diagrams.layout().lanes.low);
        return diagrams.leaf(lanes);
    }
    std::vector<Node> children;
    for (int value = range.low; value <= range.high; ++value) children.push_back(diagrams.constant(value));
    return diagrams.branch(variable, range.low, children);
}

} // namespace

Node extreme(Diagrams& diagrams, Side side, Node a, Node b) {
    const Node wins = side == Side::upper ? Diagrams::one : Diagrams::zero;
    const Node loses = side == Side::upper ? Diagrams::zero : Diagrams::one;
    return diagrams.combine(
        {Operation::extreme, static_cast<int>(side)}, std::array{a, b},
        [&](Nodes both) -> std::optional<Node> {
            if (both[0] == both[1] || both[0] == wins || both[1] == loses) return both[0];
            if (both[1] == wins || both[0] == loses) return both[1];
            return std::nullopt;
        },
        [&](Nodes both, Result result) {
            const auto pick = [&](double x, double y) { return side == Side::upper ? std::max(x, y) : std::min(x, y); };
            std::ranges::transform(diagrams.lanes(both[0]), diagrams.lanes(both[1]), result.begin(), pick);
        });
}

Node choose(Diagrams& diagrams, Node condition, Node then, Node otherwise) {
    return diagrams.combine(
        {Operation::choose}, std::array{condition, then, otherwise},
        [&](Nodes all) -> std::optional<Node> {
            if (all[0] == Diagrams::zero) return all[2];
            if (all[0] == Diagrams::one || all[1] == all[2] || diagrams.is_constant(all[0])) return all[1];
            return std::nullopt;
        },
        [&](Nodes all, Result result) {
            const std::array lanes{diagrams.lanes(all[0]), diagrams.lanes(all[1]), diagrams.lanes(all[2])};
            for (std::size_t i = 0; i < result.size(); ++i) result[i] = lanes[0][i] != 0 ? lanes[1][i] : lanes[2][i];
        });
}

Node raise(Diagrams& diagrams, Node best, Node open, Node offer) {
    return diagrams.combine(
        {Operation::raise}, std::array{best, open, offer},
        [&](Nodes all) -> std::optional<Node> {
            if (all[1] == Diagrams::zero || all[2] == Diagrams::zero || all[0] == all[2]) return all[0];
            if (all[1] == Diagrams::one) return extreme(diagrams, Side::upper, all[0], all[2]);
            return std::nullopt;
        },
        [&](Nodes all, Result result) {
            const std::array lanes{diagrams.lanes(all[0]), diagrams.lanes(all[1]), diagrams.lanes(all[2])};
            for (std::size_t i = 0; i < result.size(); ++i)
                result[i] = std::max(lanes[0][i], lanes[1][i] != 0 ? lanes[2][i] : 0);
        });
}

Node fix(Diagrams& diagrams, Node node, int variable, int value) {
    const int level = item(diagrams.layout().levels, variable);
    return diagrams.combine(
        {Operation::fix, variable, value}, std::array{node},
        [&](Nodes own) -> std::optional<Node> {
            if (diagrams.level(own[0]) < level) return std::nullopt;
            return diagrams.level(own[0]) == level ? diagrams.child(own[0], value) : own[0];
        },
        no_leaves);
}

Node confine(Diagrams& diagrams, Node node, const Ranges& ranges, int name) {
    return diagrams.combine(
        {Operation::confine, name}, std::array{node},
        [&](Nodes own) -> std::optional<Node> {
            if (Diagrams::is_leaf(own[0])) return own[0];
            const int variable = diagrams.variable(own[0]);
            const Range all = diagrams.span(own[0]);
            const Range kept = all.clamp(item(ranges, variable));
            if (kept == all) return std::nullopt;
            const Nodes children = diagrams.children(own[0]).subspan(
                static_cast<std::size_t>(kept.low - all.low), static_cast<std::size_t>(kept.high - kept.low + 1));
            return confine(diagrams, diagrams.branch(variable, kept.low, children), ranges, name);
        },
        no_leaves);
}

Node pruned(Diagrams& diagrams, Node node, const Ranges& ranges, int name) {
    if (Diagrams::is_leaf(node)) return node;
    return diagrams.remembered({Operation::prune, name}, std::array{node}, [&] {
        const int variable = diagrams.variable(node);
        const Range all = diagrams.span(node);
        std::vector<Node> children;
        for (int value = all.low; value <= all.high; ++value) {
            const Node own = diagrams.child(node, value);
            const Node edge = diagrams.child(node, item(ranges, variable).nearest(value));
            const Node kept = pruned(diagrams, edge, ranges, name);
            children.push_back(own == edge || extreme(diagrams, Side::lower, own, kept) == kept ? kept
                                                                                                : Diagrams::zero);
        }
        return diagrams.branch(variable, all.low, children);
    });
}

Node within(Diagrams& diagrams, int variable, Range part, Range whole) {
    std::vector<Node> children;
    for (int value = part.low - 1; value <= part.high + 1; ++value)
        children.push_back(part.holds(whole.nearest(value)) ? Diagrams::one : Diagrams::zero);
    return diagrams.branch(variable, part.low - 1, children);
}

Node select(Diagrams& diagrams, Node selector, const std::function<Node(Node leaf)>& result) {
    std::vector<Node> operands{selector};
    std::map<Node, std::size_t> places;
    for (const Node node : diagrams.nodes_of(selector)) {
        if (!Diagrams::is_leaf(node)) continue;
        places[node] = operands.size();
        operands.push_back(result(node));
    }
    return diagrams.combine(
        {Operation::select, static_cast<int>(selector)}, operands,
        [&](Nodes all) { return Diagrams::is_leaf(all[0]) ? std::optional(all[places.at(all[0])]) : std::nullopt; },
        no_leaves);
}

double rounded(Side side, double chance, int digits) {
    const std::uint64_t rest =
        (std::uint64_t{1} << static_cast<unsigned>(std::numeric_limits<double>::digits - digits)) - 1;
    return std::bit_cast<double>((std::bit_cast<std::uint64_t>(chance) + (side == Side::upper ? rest : 0)) & ~rest);
}

Node rounded(Diagrams& diagrams, Side side, Node node, int digits) {
    return diagrams.combine({Operation::round, static_cast<int>(side), digits}, std::array{node}, no_shortcut,
                            [&](Nodes own, Result result) {
                                std::ranges::transform(diagrams.lanes(own[0]), result.begin(),
                                                       [&](double chance) { return rounded(side, chance, digits); });
                            });
}

Amount spelt_out(const Amount& kind) {
    int least = 0;
    for (const Member& member : *kind.members) least = std::min(least, member.bonus);
    Amount all = number(0);
    for (auto member = kind.members->rbegin(); member != kind.members->rend(); ++member) {
        const bool counts = kind.op == Op::places || kind.op == Op::things;
        const int each = kind.op == Op::places   ? member->size
                         : kind.op == Op::things ? 1
                         : kind.op == Op::total  ? member->bonus
                                                 : member->bonus - least + 1; // so that 0 is left for holding none
        Amount held = combine(counts ? Op::most : Op::greater, variable(member->variable), number(0));
        all = combine(kind.op == Op::best ? Op::most : Op::add, combine(Op::multiply, std::move(held), number(each)),
                      std::move(all));
    }
    if (kind.op != Op::best) return all;
    return combine(Op::multiply, combine(Op::greater, all, number(0)), combine(Op::add, all, number(least - 1)));
}

Node formula(Diagrams& diagrams, const Amount& amount, const std::function<Range(int variable)>& domain,
             const Program& program) {
    if (amount.op == Op::number) return diagrams.constant(amount.value);
    if (amount.op == Op::variable) return identity(diagrams, amount.value, domain(amount.value));
    if (amount.members) return formula(diagrams, spelt_out(amount), domain, program);
    std::vector<Node> parts;
    parts.reserve(amount.parts.size());
    for (const Amount& part : amount.parts) parts.push_back(formula(diagrams, part, domain, program));
    return diagrams.combine({Operation::formula, static_cast<int>(amount.op), amount.value}, parts, no_shortcut,
                            [&](Nodes leaves, Result result) {
                                std::array<int, 3> values{};
                                for (std::size_t lane = 0; lane < result.size(); ++lane) {
                                    for (std::size_t i = 0; i < leaves.size(); ++i)
                                        values.at(i) = static_cast<int>(diagrams.lanes(leaves[i])[lane]);
                                    result[lane] =
                                        apply(amount, std::span(values).first(leaves.size()), program.tables);
                                }
                            });
}

} // namespace tabook::rules
