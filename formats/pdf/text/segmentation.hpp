// What ICU finds in a text: the directions in which it runs, and where its lines and characters may end.
#pragma once

#include "filter/base/handle.hpp"

#include <unicode/ubrk.h>

#include <cstdint>
#include <string>
#include <vector>

namespace tabook {

/// The bidirectional level of each byte; none if all runs left to right. `right_to_left` is the book's direction
/// going in, and the paragraph's coming out.
std::vector<std::uint8_t> bidi_levels(std::string_view text, bool& right_to_left);
/// The indices of things with these levels, from left to right.
std::vector<int> visual_order(const std::vector<std::uint8_t>& levels);

/// Finds boundaries in text by ICU's rules for a language.
class Boundaries {
  public:
    Boundaries(UBreakIteratorType type, const std::string& language);
    /// Byte offsets after the first, the end among them.
    [[nodiscard]] std::vector<std::size_t> in(std::string_view text) const;

  private:
    Handle<UBreakIterator, ubrk_close> iterator_;
};

} // namespace tabook
