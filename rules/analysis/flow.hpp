// How the sections of a program lead to one another, whatever its conditions.
#pragma once

#include "rules/program.hpp"

namespace tabook::rules {

class Flow {
  public:
    explicit Flow(const Program& program);

    /// A number for each step of the whole program.
    [[nodiscard]] int point(int section, int step) const { return item(first_points_, section) + step; }
    [[nodiscard]] int points() const { return first_points_.back(); }
    /// Whether a reader can come back to it by way of others.
    [[nodiscard]] bool is_in_loop(int section) const {
        const int first = item(component, item(rank, section));
        return first + 1 < count(component) && item(component, first + 1) == first;
    }

    std::vector<std::vector<int>> onward;   // by section, once for each way
    std::vector<std::vector<int>> backward; // the same, turned round
    /// All that can be reached, each before those that it leads to, but for loops. Those of one strongly connected
    /// component stand together.
    std::vector<int> order;
    std::vector<int> rank;      // each section's place in that, or none
    std::vector<int> component; // by rank: the rank at which its component begins

  private:
    void put_in_order(const std::vector<int>& roots);
    void gather_components();

    std::vector<int> first_points_{0};
};

/// The last of an offer's steps, which leads back to its stand; none if there is a loop among them.
int end_of_offer(const Code& code, const Stand& stand, const Option& option);
/// Where an option's steps end by leaving; none for an offer's or a target's.
int destination_of(const Code& code, const Option& option);

} // namespace tabook::rules
