// Decision diagrams: equal functions are one node, and operations agree with working each sheet out.
#include "rules/diagrams/operations.hpp"
#include "tests/unit/catch.hpp"

namespace tabook::rules {
namespace {

/// Two variables of 0 to 3, and a dense third of 0 to 2.
struct Space {
    Layout layout{{0, 1, 2}, {0, 1, 2}, 2, {0, 2}};
    Budget budget{};
    Diagrams diagrams{layout, budget};

    Node of(const Amount& amount) {
        return formula(diagrams, amount, [](int) { return Range{0, 3}; }, {});
    }
    bool is(Node node, const std::function<int(int, int, int)>& expected) const {
        for (int sheet = 0; sheet < 4 * 4 * 3; ++sheet)
            if (diagrams.at(node, {sheet % 4, sheet / 4 % 4, sheet / 16}) !=
                expected(sheet % 4, sheet / 4 % 4, sheet / 16))
                return false;
        return true;
    }
};

const Amount sum_of_all = combine(Op::add, variable(0), combine(Op::add, variable(1), variable(2)));

} // namespace

TEST_CASE("diagrams of equal functions are one node") {
    Space space;
    CHECK(space.of(sum_of_all) == space.of(combine(Op::add, combine(Op::add, variable(2), variable(0)), variable(1))));
    CHECK(space.of(combine(Op::subtract, variable(1), variable(1))) == Diagrams::zero);
}

TEST_CASE("a diagram is fixed and confined") {
    Space space;
    const Node sum = space.of(sum_of_all);
    const Ranges middle{{1, 2}, {0, 3}, {0, 2}};
    CHECK(space.is(fix(space.diagrams, sum, 1, 2), [](int a, int, int c) { return a + 2 + c; }));
    CHECK(space.is(confine(space.diagrams, sum, middle, 0),
                   [](int a, int b, int c) { return std::clamp(a, 1, 2) + b + c; }));
}

TEST_CASE("pruning keeps what is no worse than the edge, and loses the rest") {
    Space space;
    std::vector<Node> children;
    for (const double chance : {0.0, 0.25, 0.5, 0.75}) children.push_back(space.diagrams.constant(chance));
    const Node kept = pruned(space.diagrams, space.diagrams.branch(0, 0, children), {{2, 2}, {0, 3}, {0, 2}}, 0);
    for (const auto& [value, chance] : {std::pair(1, 0.0), {2, 0.5}, {3, 0.5}})
        CHECK(space.diagrams.at(kept, {value, 0, 0}) == chance);
}

TEST_CASE("collecting garbage keeps the roots, and the budget stops the work") {
    Space space;
    space.of(combine(Op::multiply, variable(0), variable(1)));
    Node sum = space.of(sum_of_all);
    space.diagrams.keep_only({&sum});
    CHECK(space.is(sum, [](int a, int b, int c) { return a + b + c; }));
    space.budget.work = space.budget.spent + 5;
    CHECK_THROWS_AS(space.of(combine(Op::multiply, variable(0), variable(1))), OverBudget);
}

} // namespace tabook::rules
