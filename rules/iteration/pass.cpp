#include "rules/iteration/pass.hpp"

namespace tabook::rules {

Range Pass::window(int variable, Range range) const {
    constexpr long long narrow = 128;
    if (range.high - range.low <= narrow) return range;
    const Range first = item(heroes, variable);
    const Range moves = item(model.moves, variable);
    const auto reach = [&](int move) {
        return precision.horizon * std::clamp<long long>(move, -4 * narrow, 4 * narrow);
    };
    return range.clamp(range_from(first.low + reach(moves.low), first.high + reach(moves.high)));
}

Node Pass::value_of(const Amount& amount, int point, int index) {
    return diagrams.remembered({Diagrams::Tag::Kind::amount, point, index}, {}, [&] {
        return formula(
            diagrams, amount, [&](int variable) { return window(variable, domains.distinct(point, variable)); },
            model.program);
    });
}

Node Pass::within_horizon(Node chances, int variable, Range range) {
    if (window(variable, range) == range || variable == model.layout.dense) return chances;
    is_exact = false;
    met_horizon = true;
    return choose(diagrams, within(diagrams, variable, window(variable, range), range), chances, unknown());
}

Node Pass::within_horizon(Node chances, const Amount& amount, int point) {
    each_variable(
        amount, [&](int variable) { chances = within_horizon(chances, variable, domains.distinct(point, variable)); });
    return chances;
}

} // namespace tabook::rules
