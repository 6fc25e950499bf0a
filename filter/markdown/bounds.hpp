// Refuses the Markdown that would cost cmark more than linear time or memory, before it is parsed.
#pragma once

#include "filter/markdown/line.hpp"
#include "filter/markdown/prescan.hpp"

namespace tabook {

void count_markup(std::string_view text, Place place, Budget& budget);

/// Follows the lines outside fenced code.
class Bounds {
  public:
    explicit Bounds(Budget& budget) : budget_(budget) {}
    void count(const Line& line, Place place);

  private:
    void count_table(const Line& line, Place place);

    Budget& budget_;
    // Of the paragraph or table in hand:
    std::size_t lines_ = 0;
    std::size_t most_bars_ = 0;
    std::size_t open_brackets_ = 0;
    std::size_t table_columns_ = 0;
};

/// Charges what reference links will copy, and warns of definitions that nothing uses: their lines would vanish.
void check_definitions(const Prepared& prepared, Budget& budget, Diagnostics& diagnostics);

} // namespace tabook
