// The expressions of SugarCube, Harlowe and Chapbook. Only the shapes that are listed here are understood.
#pragma once

#include "importers/twine/story.hpp"

namespace tabook::twine {

struct Expression {
    enum class Op {
        unknown,        // `name` is its code, and `parts` are the variables that it may change
        number,         // `value`
        truth,          // `value` is 1 or 0
        text,           // `name`
        variable,       // `name`, without its `$`
        argument,       // a widget's; `value` counts from 0
        die,            // of `value` sides
        roll,           // what the die in the first condition of this chain has shown
        either,         // one of its `parts`, by chance
        previous,       // the name of the passage from which the reader came
        visits,         // to the passage `name`, or else to this one, with the visit in hand
        earlier_visits, // without it
        first,          // whether this is the first visit
        latch,          // whether the reader came past the latch `value`
        negation,
        logic,      // `name` is "and" or "or"
        comparison, // `name` is its sign, as rules have it
        arithmetic, // likewise
    };
    Op op = Op::unknown;
    std::string name{};
    long long value = 0;
    std::vector<Expression> parts{};

    [[nodiscard]] bool is_constant() const { return op == Op::number || op == Op::truth; }
    [[nodiscard]] std::size_t count(Op wanted) const;
    [[nodiscard]] std::size_t size() const;

    /// Calls `visit` on it and all its parts, parents first.
    template <class Visit> void each(Visit&& visit) const {
        visit(*this);
        for (const Expression& part : parts) part.each(visit);
    }
};
using Op = Expression::Op;

/// With more parts than this, a rule might be too long for a book, and surely is for its reader.
constexpr std::size_t largest_expression = 20;

Expression number(long long value);
Expression truth(bool value);
Expression negated(Expression expression);
Expression combined(Op op, std::string_view sign, Expression left, Expression right);
bool compares(long long left, std::string_view sign, long long right);

/// `it` is the variable that Harlowe's word of that name stands for.
Expression expression_of(std::string_view code, StoryFormat format, std::string_view it = {});
/// Code that is not understood, and may change any variable that it names.
Expression unknown_code(std::string_view code, StoryFormat format);
/// The same for code that is meant to give a value: it changes variables only if it holds something like an assignment.
Expression unknown_value(std::string_view code, StoryFormat format);

struct Assignment {
    std::string variable;
    Expression value;
};
/// `$gold += 2`; nothing if the code does anything else than give a story's variable a value.
std::optional<Assignment> assignment_of(std::string_view code, StoryFormat format);

} // namespace tabook::twine
