// Automatic numbering, as word processors and browsers do it.
#pragma once

#include "importers/typed/reading/typescript.hpp"

#include <array>

namespace tabook {

/// How one level of a list is numbered.
struct CountFormat {
    char digits = '1';     // or a, A, i or I
    std::string pattern{}; // such as "%1.%2)", with the levels' counts; empty for its own and a full stop
    int start = 1;
    int restarts_after = -1; // an item of this many highest levels starts it again; by default, of any higher one
};

class ListCounter {
  public:
    static constexpr int levels = 10;
    using Formats = std::array<CountFormat, levels>;

    /// Counts an item, which may say what its number is.
    ListMark next(int level, const Formats& formats, std::optional<int> given = {});

  private:
    std::array<std::optional<int>, levels> counts_{};
};

} // namespace tabook
