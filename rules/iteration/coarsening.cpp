#include "rules/iteration/coarsening.hpp"

#include <array>
#include <map>
#include <unordered_map>

namespace tabook::rules {
namespace {

/// Who holds what is not known here. It is guessed that good players mostly hold what helps them.
constexpr double leaning = 0.7;
/// A difference counts as a share of the chance, but not of a hopeless one.
constexpr double hopeless = 0.05;

/// By variable and value: the difference that it makes to have one more.
using Influences = std::map<int, std::map<int, double>>;

class Weighing {
  public:
    Weighing(const Diagrams& diagrams, const std::vector<Node>& nodes) : diagrams_(diagrams), nodes_(nodes) {
        figures_.reserve(nodes.size());
    }

    Influences influences() && {
        for (const Node node : nodes_) find_mean(node);
        figures_[nodes_.back()].weight = 1;
        Influences influences;
        for (auto node = nodes_.rbegin(); node != nodes_.rend(); ++node) {
            if (Diagrams::is_leaf(*node)) continue;
            const double weight = figures_[*node].weight;
            each_child(*node, [&](Node child, double share) { figures_[child].weight += share * weight; });
            const Nodes children = diagrams_.children(*node);
            std::map<int, double>& own = influences[diagrams_.variable(*node)];
            for (int i = 0; i + 1 < count(children); ++i)
                if (const Nodes pair = children.subspan(static_cast<std::size_t>(i), 2); pair[0] != pair[1]) {
                    const auto [less, more] = std::minmax(figures_[pair[0]].mean, figures_[pair[1]].mean);
                    own[diagrams_.span(*node).low + i] += weight * (more - less) / (more + hopeless);
                }
        }
        return influences;
    }

  private:
    struct Figures {
        double mean = 0;
        double weight = 0;
    };

    template <class Visit> void each_child(Node node, const Visit& visit) {
        const Nodes children = diagrams_.children(node);
        const double to_best = children.size() == 2 ? leaning : 0;
        visit(std::ranges::max(children, {}, [&](Node child) { return figures_[child].mean; }), to_best);
        for (const Node child : children) visit(child, (1 - to_best) / count(children));
    }

    void find_mean(Node node) {
        double mean = 0;
        if (Diagrams::is_leaf(node))
            for (const double chance : diagrams_.lanes(node)) mean += chance / static_cast<double>(diagrams_.width());
        else
            each_child(node, [&](Node child, double share) { mean += share * figures_[child].mean; });
        figures_[node].mean = mean;
    }

    const Diagrams& diagrams_;
    const std::vector<Node>& nodes_;
    std::unordered_map<Node, Figures> figures_;
};

/// The lesser half of one variable's seams, which may halve the diagram; of the variable where that loses least.
std::vector<std::pair<int, int>> cheapest_seams(const Influences& influences) {
    std::vector<std::pair<int, int>> best;
    double least = std::numeric_limits<double>::max();
    for (const auto& [variable, seams] : influences) {
        std::vector<std::pair<double, int>> sorted;
        for (const auto& [value, influence] : seams) sorted.emplace_back(influence, value);
        std::ranges::sort(sorted);
        sorted.resize((sorted.size() + 1) / 2);
        double loss = 0;
        for (const auto& [influence, value] : sorted) loss += influence;
        if (loss >= least) continue;
        least = loss;
        best.clear();
        for (const auto& [influence, value] : sorted) best.emplace_back(variable, value);
    }
    return best;
}

} // namespace

Node Coarsening::merged(Pass& pass, Node node) const {
    if (Diagrams::is_leaf(node) || seams_.empty()) return node;
    Diagrams& diagrams = pass.diagrams;
    return diagrams.remembered({Diagrams::Tag::Kind::merge, version_}, std::array{node}, [&] {
        const int variable = diagrams.variable(node);
        const Range span = diagrams.span(node);
        std::vector<Node> children;
        for (int first = span.low, end = first; first <= span.high; first = end) {
            Node one = merged(pass, diagrams.child(node, first));
            for (++end; end <= span.high && seams_.contains({variable, end - 1}); ++end)
                one = extreme(diagrams, pass.side, one, merged(pass, diagrams.child(node, end)));
            children.insert(children.end(), static_cast<std::size_t>(end - first), one);
        }
        return diagrams.branch(variable, span.low, children);
    });
}

Node Coarsening::of(Pass& pass, Node node, int size) {
    // Once it is too large, some room is made, so that it need not be weighed again at the next step.
    for (int most = size;; most = size / 3 * 2) {
        node = merged(pass, node);
        const std::vector<Node> nodes = pass.diagrams.nodes_of(node);
        if (count(nodes) <= most) return node;
        pass.budget.spend(2 * count(nodes));
        const Influences influences = Weighing(pass.diagrams, nodes).influences();
        for (const auto& [variable, value] : cheapest_seams(influences)) {
            seams_.emplace(variable, value);
            pass.merged[variable] += influences.at(variable).at(value);
        }
        version_ = pass.diagrams.new_name();
        pass.is_exact = false;
    }
}

} // namespace tabook::rules
