// Functions from a sheet to a number, as reduced, ordered decision diagrams. Equal functions are one node, so sheets
// that nothing tells apart are worked out once.
#pragma once

#include "rules/analysis/range.hpp"
#include "rules/diagrams/budget.hpp"
#include "rules/diagrams/pool.hpp"

#include <array>

namespace tabook::rules {

/// The order of the variables.
struct Layout {
    std::vector<int> variables{}; // by level, from the top
    std::vector<int> levels{};    // by variable
    /// The score that is no level. Each leaf is a vector instead, with a lane for each of its values.
    int dense = none;
    Range lanes = exactly(0);

    /// For a value of the dense score.
    [[nodiscard]] std::size_t lane_of(int value) const {
        return static_cast<std::size_t>(lanes.nearest(value) - lanes.low);
    }
};

/// A leaf, which has a number for each lane; or a branch on one variable, with a child for each value in its span. The
/// first and the last child also stand for all values beyond.
using Node = std::uint32_t;
using Nodes = std::span<const Node>;
using Lanes = std::span<const double>;

class Diagrams {
  public:
    static constexpr Node zero = 1;
    static constexpr Node one = 3;

    /// What an operation is known by, so that its results are remembered.
    struct Tag {
        enum class Kind {
            extreme,
            raise,
            choose,
            fix,
            confine,
            prune,
            merge,
            round,
            select,
            formula,
            amount,
            mixtures,
            assign,
            mix,
            fit,
            fight
        };
        Kind kind;
        int first = 0;
        int second = 0;
    };

    Diagrams(const Layout& layout, Budget& budget);

    /// For the tag of an operation that is done only once.
    int new_name() { return ++names_; }

    Node leaf(Lanes lanes);
    Node constant(double value);
    /// `children` are for the values from `first` on, and hold only lower levels.
    Node branch(int variable, int first, Nodes children);

    [[nodiscard]] static bool is_leaf(Node node) { return node % 2 == 1; }
    [[nodiscard]] Lanes lanes(Node node) const { return leaves_[node / 2]; }
    [[nodiscard]] bool is_constant(Node node) const;
    /// Leaves lie below all levels.
    [[nodiscard]] int level(Node node) const {
        return is_leaf(node) ? count(layout_.variables) : static_cast<int>(branches_[node / 2][0]);
    }
    [[nodiscard]] int variable(Node node) const { return item(layout_.variables, level(node)); }
    [[nodiscard]] Nodes children(Node node) const { return branches_[node / 2].subspan(2); }
    [[nodiscard]] Range span(Node node) const {
        const auto first = static_cast<int>(branches_[node / 2][1]);
        return {first, first + count(children(node)) - 1};
    }
    [[nodiscard]] Node child(Node node, int value) const {
        const Range range = span(node);
        return children(node)[static_cast<std::size_t>(range.nearest(value) - range.low)];
    }
    [[nodiscard]] double at(Node node, const Values& values) const;
    /// All its nodes, each after its children.
    std::vector<Node> nodes_of(Node root);

    /// Goes down all operands together, until `shortcut` gives a node for them, or all are leaves. Then `compute`
    /// writes the lanes of the result.
    template <class Shortcut, class Compute>
    Node combine(Tag tag, Nodes operands, const Shortcut& shortcut, const Compute& compute);
    /// The result that is remembered under this tag for these nodes, if it still is; or else that of `make`.
    template <class Make> Node remembered(Tag tag, Nodes operands, const Make& make);

    /// Frees all that the roots do not need, and renames those.
    void keep_only(const std::vector<Node*>& roots);
    [[nodiscard]] std::size_t bytes() const;
    /// How many nodes it has made in all.
    [[nodiscard]] long long made() const { return freed_ + static_cast<long long>(size()); }
    [[nodiscard]] const Layout& layout() const { return layout_; }
    [[nodiscard]] std::size_t width() const { return width_; }

  private:
    /// A vector that is borrowed for one call, as most calls take less time than to allocate one.
    template <class Word> class Scratch {
      public:
        explicit Scratch(std::vector<std::vector<Word>>& spares) : spares_(spares) {
            if (spares.empty()) return;
            words = std::move(spares.back());
            spares.pop_back();
            words.clear();
        }
        Scratch(const Scratch&) = delete;
        Scratch& operator=(const Scratch&) = delete;
        ~Scratch() { spares_.push_back(std::move(words)); }

        std::vector<Word> words;

      private:
        std::vector<std::vector<Word>>& spares_;
    };

    struct Call {
        using Key = std::array<Node, 7>;
        Key key{};
        Node result = zero;
    };

    Call::Key key_of(Tag tag, Nodes operands);
    Call& place_of(const Call::Key& key) { return calls_[hash_of<Node>(key) & (calls_.size() - 1)]; }
    [[nodiscard]] std::size_t size() const { return leaves_.size() + branches_.size(); }
    void note_growth();
    void add_unmarked(Node node, std::vector<Node>& nodes);
    template <class Recurse> Node split(Nodes operands, int top, const Recurse& recurse);

    const Layout& layout_;
    Budget& budget_;
    std::size_t width_;
    int names_ = 0;
    long long freed_ = 0;
    Pool<double> leaves_;
    Pool<Node> branches_;     // its level, its first value, and its children
    Pool<Node> long_calls_;   // the operands of those that have many
    std::vector<Call> calls_; // a cache, in which a call takes the place of any other with the same hash
    std::vector<Node> key_;
    std::vector<bool> marks_; // by node
    std::vector<std::vector<Node>> spare_nodes_;
    std::vector<std::vector<double>> spare_lanes_;
};

inline Diagrams::Call::Key Diagrams::key_of(Tag tag, Nodes operands) {
    Call::Key key{static_cast<Node>(tag.kind) << 24U | static_cast<Node>(operands.size() + 1),
                  static_cast<Node>(tag.first), static_cast<Node>(tag.second)};
    const std::span room = std::span(key).subspan(3);
    if (operands.size() > room.size())
        room[0] = long_calls_.add(operands);
    else
        for (std::size_t i = 0; i < operands.size(); ++i) room[i] = operands[i];
    return key;
}

template <class Make> Node Diagrams::remembered(Tag tag, Nodes operands, const Make& make) {
    budget_.spend(1 + count(operands) / 8);
    const Call::Key key = key_of(tag, operands);
    if (const Call& known = place_of(key); are_equal<Node>(known.key, key)) return known.result;
    const Node result = make();
    place_of(key) = {key, result};
    return result;
}

template <class Shortcut, class Compute>
Node Diagrams::combine(Tag tag, Nodes operands, const Shortcut& shortcut, const Compute& compute) {
    if (const std::optional<Node> known = shortcut(operands)) return *known;
    return remembered(tag, operands, [&] {
        int top = count(layout_.variables);
        for (const Node operand : operands) top = std::min(top, level(operand));
        if (top < count(layout_.variables))
            return split(operands, top, [&](Nodes parts) { return combine(tag, parts, shortcut, compute); });
        Scratch<double> result(spare_lanes_);
        result.words.resize(width_);
        compute(operands, std::span(result.words));
        return leaf(result.words);
    });
}

/// For `combine`.
inline std::optional<Node> no_shortcut(Nodes /*operands*/) { return std::nullopt; }
inline void no_leaves(Nodes /*operands*/, std::span<double> /*result*/) {}

template <class Recurse> Node Diagrams::split(Nodes operands, int top, const Recurse& recurse) {
    Range values;
    for (const Node operand : operands)
        if (level(operand) == top) values = hull(values, span(operand));
    Scratch<Node> parts(spare_nodes_);
    Scratch<Node> results(spare_nodes_);
    parts.words.assign(operands.begin(), operands.end());
    for (int value = values.low; value <= values.high; ++value) {
        bool differs = results.words.empty();
        for (std::size_t i = 0; i < operands.size(); ++i) {
            if (level(operands[i]) != top) continue;
            const Node part = child(operands[i], value);
            differs = differs || part != parts.words[i];
            parts.words[i] = part;
        }
        const Node result = differs ? recurse(Nodes(parts.words)) : results.words.back();
        results.words.push_back(result);
    }
    return branch(item(layout_.variables, top), values.low, results.words);
}

} // namespace tabook::rules
