// Twine's history of visits as variables, which a sheet can hold.
#pragma once

#include "importers/twine/plot.hpp"

namespace tabook::twine {

class Visits {
  public:
    explicit Visits(Plot& plot) : plot_(plot) {}

    /// Rewrites what the scene asks about visits.
    void rewrite(Scene& scene);
    /// Has each scene that is asked about note its visits.
    void add_marks();

  private:
    void rewrite(Expression& expression, const std::string& here, bool is_condition);
    Expression threshold(const Expression& test, const std::string& here);

    Plot& plot_;
    std::set<std::string> seen_;    // the passages of which it matters whether they have been visited
    std::set<std::string> counted_; // and how often
};

} // namespace tabook::twine
