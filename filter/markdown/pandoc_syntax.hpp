// Warns of Pandoc's own Markdown that tabook does not read, and would otherwise print as garbage.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/markdown/line.hpp"

namespace tabook::draft {

/// Follows the lines outside code, and warns at most once a paragraph.
class PandocSyntax {
  public:
    explicit PandocSyntax(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}
    /// `next` is the line after.
    void check(const Line& line, std::string_view next, Place place);

  private:
    Diagnostics& diagnostics_;
    bool after_text_ = false;
    bool warned_ = false;
};

} // namespace tabook::draft
