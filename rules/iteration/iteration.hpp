// Value iteration: backs the chances up from the endings to the start, and round each loop until they settle.
#pragma once

#include "rules/iteration/backups.hpp"
#include "rules/iteration/coarsening.hpp"

#include <set>

namespace tabook::rules {

class Iteration {
  public:
    /// With `keeps_all`, the chances at every step stay, for a strategy; and else only those at the start.
    Iteration(Pass& pass, Fights& fights, bool keeps_all);

    /// Throws OverBudget past the budget.
    void run();
    /// None for the steps of an offer or of a fight's rounds, which are no more than a way from one step to another.
    [[nodiscard]] std::optional<Node> at(int point) const {
        return item(slots_, point).is_passed_over ? std::nullopt : std::optional(item(slots_, point).chances);
    }
    [[nodiscard]] Node at_start() const { return item(slots_, entry_of(model_.program.start)).chances; }
    /// By how much rounding may have moved any chance, as a share of it.
    [[nodiscard]] double slack() const { return slack_; }

  private:
    /// One for each point, and then one for entering each section.
    struct Slot {
        int section = 0;
        int step = none;
        Node chances = Diagrams::zero;
        bool is_passed_over = false;
        bool is_loop_head = false;
        int updates = 0;
        std::vector<int> readers{};
    };
    /// A slot's rank and step, and itself. The greatest goes first.
    using Turn = std::tuple<int, int, int>;

    [[nodiscard]] int entry_of(int section) const { return model_.flow.points() + section; }
    [[nodiscard]] Turn turn_of(int slot) const;
    [[nodiscard]] int component_of(int slot) const { return item(model_.flow.component, std::get<0>(turn_of(slot))); }
    void add_section(int section, const Fights& fights);
    Node read(int slot);
    int take_due();
    void update(int slot);
    Node backup(const Slot& slot);
    /// To so many `times` the size that the pass allows.
    Node coarsened(int slot, Node chances, int times = 1);
    void begin_again(int component);
    void collect_garbage();

    Pass& pass_;
    const Model& model_;
    Backups backups_;
    bool keeps_all_;
    std::vector<Slot> slots_;
    std::set<Turn> due_;
    std::map<int, Coarsening> coarsenings_; // by component; or below 0, by a slot that is in no loop
    std::set<int> stale_;                   // components whose chances come partly from before they were coarsened
    int reader_ = none;
    double slack_ = 0;
};

} // namespace tabook::rules
