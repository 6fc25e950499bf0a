// Claims that depend on one another. Each holds until it, or one that it depends on, fails.
#pragma once

#include <cstddef>
#include <vector>

namespace tabook::twine {

using Fact = std::size_t;

class Facts {
  public:
    static constexpr Fact never = 0;
    static constexpr Fact always = 1;

    Fact add() {
        all_.emplace_back();
        return all_.size() - 1;
    }

    /// One that holds while both of these do.
    Fact both(Fact one, Fact other) {
        const Fact fact = add();
        require(fact, one);
        require(fact, other);
        return fact;
    }

    void require(Fact fact, Fact ground) {
        if (holds(ground))
            all_[ground].dependents.push_back(fact);
        else
            fail(fact);
    }

    void fail(Fact fact) {
        for (std::vector<Fact> failing{fact}; !failing.empty();) {
            Claim& claim = all_[failing.back()];
            failing.pop_back();
            claim.holds = false;
            failing.insert(failing.end(), claim.dependents.begin(), claim.dependents.end());
            claim.dependents.clear();
        }
    }

    [[nodiscard]] bool holds(Fact fact) const { return all_[fact].holds; }

  private:
    struct Claim {
        bool holds = true;
        std::vector<Fact> dependents{};
    };
    std::vector<Claim> all_{{false}, {true}};
};

} // namespace tabook::twine
