#include "rules/iteration/packs.hpp"

#include <array>

namespace tabook::rules {
namespace {

/// The best of what fits into a kind, as if the reader could leave anything at will. That is exact where holding
/// more is never worse, and it never looks at things that nothing asks for.
class Knapsack {
  public:
    Knapsack(Pass& pass, int kind, int point)
        : pass_(pass), diagrams_(pass.diagrams), name_(point * count(pass.program.kinds) + kind),
          sizes_(pass.model.program.variables.size()) {
        for (const Member& member : *item(pass.model.program.kinds, kind).members)
            if (item(pass.domains.held(point), member.variable).high > 0) item(sizes_, member.variable) = member.size;
    }

    /// Whether holding more of any thing is never worse.
    bool is_monotone(Node root) {
        return std::ranges::all_of(diagrams_.nodes_of(root), [&](Node node) {
            if (Diagrams::is_leaf(node) || item(sizes_, diagrams_.variable(node)) == 0) return true;
            const auto falls = [&](Node less, Node more) {
                return extreme(diagrams_, Side::lower, less, more) != less;
            };
            const Nodes children = diagrams_.children(node);
            return std::ranges::adjacent_find(children, falls) == children.end();
        });
    }

    Node fit(Node node, int room) {
        if (Diagrams::is_leaf(node)) return node;
        return diagrams_.remembered({Diagrams::Tag::Kind::fit, name_, room}, std::array{node}, [&] {
            const int variable = diagrams_.variable(node);
            const bool is_member = item(sizes_, variable) > 0;
            const Range values{is_member ? 0 : diagrams_.span(node).low, diagrams_.span(node).high};
            std::vector<Node> children;
            for (int value = values.low; value <= values.high; ++value)
                children.push_back(is_member ? best_kept(node, value, room) : fit(diagrams_.child(node, value), room));
            return diagrams_.branch(variable, values.low, children);
        });
    }

  private:
    /// The lower bound reckons with a reader who cannot get rid of more than they must.
    Node best_kept(Node node, int held, int room) {
        const int size = item(sizes_, diagrams_.variable(node));
        Node best = Diagrams::zero;
        Node worst = Diagrams::one;
        for (int kept = held; kept >= 0; --kept) {
            const Node own = diagrams_.child(node, kept);
            worst = extreme(diagrams_, Side::lower, worst, own);
            if (kept * size <= room)
                best = extreme(diagrams_, Side::upper, best,
                               fit(pass_.side == Side::upper ? own : worst, room - kept * size));
        }
        return best;
    }

    Pass& pass_;
    Diagrams& diagrams_;
    int name_;
    std::vector<int> sizes_; // by variable
};

/// Whether what is dropped of it matters to no other limit, and changes nothing but the sheet; and all lanes have one
/// limit.
bool stands_alone(const Model& model, int index) {
    const Program& program = model.program;
    if (reads(item(program.kinds, index).limit.value(), model.layout.dense)) return false;
    for (const int kind : kinds_of(program, {}))
        for (const Member& member : *item(program.kinds, kind).members) {
            const bool concerns =
                kind == index ? program.variable(member.variable).zero != none || member.variable == model.layout.dense
                              : reads(program.of_kind(Op::places, index), member.variable);
            const auto is_read = [&](int other) {
                return (kind == index || other == index) &&
                       reads(item(program.kinds, other).limit.value(), member.variable);
            };
            if (concerns || std::ranges::any_of(kinds_of(program, {}), is_read)) return false;
        }
    return true;
}

class Drops {
  public:
    Drops(Pass& pass, int point, const Dropping& dropping)
        : pass_(pass), diagrams_(pass.diagrams), program_(pass.model.program), point_(point), dropping_(dropping) {}

    /// Where nothing of the kind is held, the chances are `otherwise`.
    Node drop_one(int kind, bool to_fit, Node after, Node otherwise) {
        Node best = Diagrams::zero;
        Node any = Diagrams::zero;
        for (const Member& member : *item(program_.kinds, kind).members) {
            if (item(pass_.domains.held(point_), member.variable).high <= 0 || (to_fit && member.size == 0)) continue;
            const Node held =
                pass_.value_of(combine(Op::greater, variable(member.variable), number(0)), point_, member.variable);
            best = raise(diagrams_, best, held, dropping_(member.variable, after));
            any = extreme(diagrams_, Side::upper, any, held);
        }
        return choose(diagrams_, any, best, otherwise);
    }

    Node fit_all(Node after) {
        std::vector<int> small;
        for (const int kind : kinds_of(program_, {})) {
            const bool stands_apart = stands_alone(pass_.model, kind);
            if (stands_apart && range_of(is_over(kind), pass_.domains.held(point_), program_).high == 0) continue;
            if (const std::optional<Node> fitted = stands_apart ? by_knapsack(kind, after) : std::nullopt)
                after = *fitted;
            else
                small.insert(small.begin(), kind);
        }
        // Each time round, it is right for one more thing that must go.
        for (Node chances = after;;) {
            Node before = after;
            for (const int kind : small) {
                const Node over = pass_.value_of(is_over(kind), point_, -1 - kind);
                before = choose(diagrams_, over, drop_one(kind, true, chances, before), before);
                before = pass_.within_horizon(before, is_over(kind), point_);
            }
            if (before == chances) return chances;
            chances = before;
        }
    }

  private:
    [[nodiscard]] Amount is_over(int kind) const {
        return combine(Op::greater, program_.of_kind(Op::places, kind), item(program_.kinds, kind).limit.value());
    }

    [[nodiscard]] bool is_large(int kind) const {
        return std::ranges::count_if(*item(program_.kinds, kind).members, [&](const Member& member) {
                   return item(pass_.domains.held(point_), member.variable).high > 0;
               }) > pass_.precision.small_kind;
    }

    /// Nothing if that is not exact, and the exact way is worth its cost.
    std::optional<Node> by_knapsack(int kind, Node after) {
        const Amount& limit = item(program_.kinds, kind).limit.value();
        Knapsack knapsack(pass_, kind, point_);
        const bool is_exact = knapsack.is_monotone(after);
        if (!is_exact && !is_large(kind) && pass_.merged.empty() && pass_.restriction == nullptr) return std::nullopt;
        pass_.is_exact = pass_.is_exact && is_exact;
        const Node limits = pass_.value_of(limit, point_, -1 - count(program_.kinds) - kind);
        const Node fitted = select(diagrams_, limits, [&](Node room) {
            return knapsack.fit(after, std::max(static_cast<int>(diagrams_.lanes(room)[0]), 0));
        });
        return pass_.within_horizon(fitted, limit, point_);
    }

    Pass& pass_;
    Diagrams& diagrams_;
    const Program& program_;
    int point_;
    const Dropping& dropping_;
};

} // namespace

Node chances_at_drop(Pass& pass, const Drop& drop, int point, Node after, const Dropping& dropping) {
    Drops drops(pass, point, dropping);
    return drop.kind == none ? drops.fit_all(after) : drops.drop_one(drop.kind, false, after, after);
}

} // namespace tabook::rules
