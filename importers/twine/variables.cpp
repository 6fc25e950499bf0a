#include "importers/twine/variables.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"

namespace tabook::twine {
namespace {

Type outward_type(const Expression& value) {
    switch (value.op) {
    case Op::number:
    case Op::die:
    case Op::roll:
    case Op::arithmetic: return Type::number;
    case Op::truth:
    case Op::first:
    case Op::negation:
    case Op::logic:
    case Op::comparison: return Type::truth;
    default: return Type::none;
    }
}

} // namespace

Variables::Variables(const Plot& plot, Facts& facts) : facts_(facts), harlowe_(plot.format == StoryFormat::harlowe) {
    for (const Scene& scene : plot.scenes)
        if (scene.visited)
            each_piece(scene.pieces, [&](const Piece& piece) {
                if (piece.kind == Kind::set) learn(piece);
                if ((piece.kind == Kind::set || piece.kind == Kind::arm) && piece.value.count(Op::unknown) == 0)
                    piece.value.each([&](const Expression& part) {
                        if (part.op == Op::variable) at(part.name);
                    });
            });
    spread_types();
    std::size_t slots = 0;
    for (auto& [name, variable] : all_) {
        // One that is never given a value is 0 in Harlowe, and counts as false in JavaScript.
        if (variable.type == Type::none)
            variable.type =
                name.starts_with("visits to ") || (harlowe_ && !contains(name, " ")) ? Type::number : Type::truth;
        // A score may fall to -1,000,000 and no further, which one that moves in great steps might pass.
        const bool unbounded = !facts.holds(variable.never_negative) && !facts.holds(variable.grows_slowly);
        if (unbounded || slots + 1 >= limits::sheet_names) facts.fail(variable.kept);
        if (facts.holds(variable.kept)) variable.slot = ++slots;
    }
}

Variable& Variables::at(const std::string& name) {
    const auto [entry, fresh] = all_.try_emplace(name);
    if (fresh) entry->second = {.kept = facts_.add(), .never_negative = facts_.add(), .grows_slowly = facts_.add()};
    return entry->second;
}

const Variable* Variables::find(const std::string& name) const {
    const auto found = all_.find(name);
    return found == all_.end() ? nullptr : &found->second;
}

void Variables::learn(const Piece& set) {
    constexpr long long great_step = 10'000;
    Variable& variable = at(set.name);
    if (set.value.op == Op::variable)
        copies_.emplace(set.value.name, set.name);
    else if (outward_type(set.value) == Type::none)
        facts_.fail(variable.kept);
    else if (variable.type == Type::none)
        variable.type = outward_type(set.value);
    if (outward_type(set.value) == Type::truth || set.value.count(Op::unknown) > 0) return;
    set.value.each([&](const Expression& part) {
        if (part.value < 0 || (part.op == Op::arithmetic && part.name == "-")) facts_.fail(variable.never_negative);
        const bool multiplies = part.op == Op::arithmetic && part.name == "*" && part.count(Op::variable) > 0;
        if (multiplies || (part.value < -great_step) ||
            (part.op == Op::arithmetic && part.name == "-" && part.parts[1].value > great_step))
            facts_.fail(variable.grows_slowly);
        if (part.op != Op::variable) return;
        facts_.require(variable.never_negative, at(part.name).never_negative);
        facts_.require(variable.grows_slowly, at(part.name).grows_slowly);
    });
}

void Variables::spread_types() {
    std::vector<std::string> known;
    for (const auto& [name, variable] : all_)
        if (variable.type != Type::none) known.push_back(name);
    while (!known.empty()) {
        const std::string name = std::move(known.back());
        known.pop_back();
        for (auto [copy, end] = copies_.equal_range(name); copy != end; ++copy)
            if (Variable& other = at(copy->second); other.type == Type::none) {
                other.type = at(name).type;
                known.push_back(copy->second);
            }
    }
}

Type Variables::type_of(const Expression& expression, bool condition) const {
    const auto part = [&](std::size_t index, bool as_condition = false) {
        return type_of(expression.parts[index], as_condition);
    };
    bool sound = true;
    if (expression.op == Op::arithmetic) sound = part(0) == Type::number && part(1) == Type::number;
    if (expression.op == Op::negation) sound = part(0, true) == Type::truth;
    if (expression.op == Op::logic) sound = part(0, condition) == Type::truth && part(1, condition) == Type::truth;
    if (expression.op == Op::comparison) {
        const bool with_constant = expression.parts[0].op == Op::truth || expression.parts[1].op == Op::truth;
        const Type left = part(0);
        sound = left == part(1) &&
                (left == Type::number || (left == Type::truth && with_constant && among(expression.name, "= !=")));
    }
    const Variable* variable = expression.op == Op::variable ? find(expression.name) : nullptr;
    const Type type = !sound ? Type::none : variable != nullptr ? variable->type : outward_type(expression);
    return condition && !harlowe_ && type == Type::number ? Type::truth : type;
}

} // namespace tabook::twine
