// A paragraph's inlines as one string, with the look of each stretch and where its lines may end.
#pragma once

#include "filter/base/handle.hpp"
#include "filter/model/tree.hpp"
#include "formats/pdf/text/shaper.hpp"
#include "formats/pdf/text/tags.hpp"

#include <unicode/ubrk.h>

namespace tabook {

struct Look {
    FontStyle font{};
    double size = 0;
    double rise = 0;
    bool underline = false;
    bool strike = false;
    const Link* link = nullptr;
    const Tag* link_tag = nullptr;
    const Tag* tag = nullptr;
};

struct Stretch {
    std::size_t end = 0;
    Look look{};
    const Node* node = nullptr; // what it was made from: text, a numeral or an image
};

/// White space is one space, a forced break "\n", and an image U+FFFC.
struct Prose {
    std::string text{};
    std::vector<Stretch> stretches{};
    std::vector<std::pair<std::size_t, Anchor>> anchors{};
};

Prose prose_of(const Nodes& inlines, const Look& look, Tags& tags);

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
