#include "rules/diagrams/diagrams.hpp"

#include <utility>

namespace tabook::rules {

Diagrams::Diagrams(const Layout& layout, Budget& budget)
    : layout_(layout), budget_(budget), width_(static_cast<std::size_t>(layout.lanes.high - layout.lanes.low + 1)),
      calls_(1024) {
    for (const double value : {0.0, 1.0}) leaves_.add(std::vector(width_, value));
}

Node Diagrams::leaf(Lanes lanes) {
    budget_.spend(1 + count(lanes) / 24);
    note_growth();
    return 2 * leaves_.add(lanes) + 1;
}

Node Diagrams::constant(double value) {
    Scratch<double> lanes(spare_lanes_);
    lanes.words.assign(width_, value);
    return leaf(lanes.words);
}

Node Diagrams::branch(int variable, int first, Nodes children) {
    budget_.spend(1 + count(children) / 8);
    while (children.size() > 1 && children.back() == children[children.size() - 2])
        children = children.first(children.size() - 1);
    for (; children.size() > 1 && children[0] == children[1]; ++first) children = children.subspan(1);
    if (children.size() == 1) return children[0];
    key_.assign({static_cast<Node>(item(layout_.levels, variable)), static_cast<Node>(first)});
    key_.insert(key_.end(), children.begin(), children.end());
    note_growth();
    return 2 * branches_.add(key_);
}

void Diagrams::note_growth() {
    constexpr std::size_t quick_calls = 1U << 17U; // a larger cache is slower, unless the diagrams are far larger still
    if (size() % 256 == 0 && bytes() > budget_.memory) throw OverBudget{};
    if (size() < calls_.size() * (calls_.size() < quick_calls ? 1 : 8)) return;
    for (const Call& call : std::exchange(calls_, std::vector<Call>(2 * calls_.size()))) place_of(call.key) = call;
}

bool Diagrams::is_constant(Node node) const {
    return is_leaf(node) && std::ranges::all_of(lanes(node), [&](double value) { return value == lanes(node)[0]; });
}

double Diagrams::at(Node node, const Values& values) const {
    const int value = layout_.dense == none ? 0 : item(values, layout_.dense);
    while (!is_leaf(node)) node = child(node, item(values, variable(node)));
    return lanes(node)[layout_.lane_of(value)];
}

std::vector<Node> Diagrams::nodes_of(Node root) {
    marks_.resize(2 * std::max(leaves_.size(), branches_.size()));
    std::vector<Node> nodes;
    add_unmarked(root, nodes);
    for (const Node node : nodes) marks_[node] = false;
    budget_.spend(count(nodes) / 4);
    return nodes;
}

void Diagrams::add_unmarked(Node node, std::vector<Node>& nodes) {
    if (marks_[node]) return;
    marks_[node] = true;
    for (const Node child : is_leaf(node) ? Nodes() : children(node)) add_unmarked(child, nodes);
    nodes.push_back(node);
}

void Diagrams::keep_only(const std::vector<Node*>& roots) {
    freed_ = made();
    long_calls_ = {};
    std::ranges::fill(calls_, Call{});
    const Pool<double> leaves = std::exchange(leaves_, {});
    const Pool<Node> branches = std::exchange(branches_, {});
    constexpr Node unmoved = ~0U;
    std::vector<Node> moved(2 * std::max(leaves.size(), branches.size()), unmoved);
    const std::function<Node(Node)> move = [&](Node node) {
        if (moved[node] != unmoved) return moved[node];
        if (is_leaf(node)) return moved[node] = leaf(leaves[node / 2]);
        Scratch<Node> branch(spare_nodes_);
        branch.words.assign(branches[node / 2].begin(), branches[node / 2].end());
        for (Node& each : std::span(branch.words).subspan(2)) each = move(each);
        budget_.spend(1);
        return moved[node] = 2 * branches_.add(branch.words);
    };
    for (const Node first : {zero, one}) move(first);
    for (Node* root : roots) *root = move(*root);
    freed_ -= static_cast<long long>(size());
}

std::size_t Diagrams::bytes() const {
    return leaves_.bytes() + branches_.bytes() + long_calls_.bytes() + sizeof(Call) * calls_.size();
}

} // namespace tabook::rules
