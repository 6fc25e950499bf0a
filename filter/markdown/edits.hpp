// The text that cmark is given: a stretch of a source with small edits, and the way back to its places.
#pragma once

#include "filter/model/prose.hpp"

#include <vector>

namespace tabook::draft {

// Markers stand for what cmark must not take for something else. They are noncharacters, which no source holds.
constexpr std::string_view probe_marker = "\uFDD0";   // on both sides of the offset of a `<!--`
constexpr std::string_view comment_marker = "\uFDD2"; // a line that held only comments
constexpr std::string_view letter_marker = "\uFDD3";  // neither space nor punctuation
constexpr std::string_view bar_marker = "\uFDD4";     // a `|` that ends no table cell

/// Text from cmark as the author wrote it.
std::string unmarked(std::string_view text);

struct Patch {
    std::size_t offset;
    std::size_t length;
    std::string text;
};
using Patches = std::vector<Patch>;

class EditedText {
  public:
    /// `source` stands at `place`. An edit that begins within another is left out.
    EditedText(std::string_view source, Place place, Patches edits);

    [[nodiscard]] std::string_view text() const { return text_; }
    /// Lines count from 1, as cmark's do. One past the last is empty.
    [[nodiscard]] std::string_view line(int number) const;
    [[nodiscard]] int line_count() const { return static_cast<int>(line_starts_.size()); }
    [[nodiscard]] std::size_t line_start(int number) const;

    /// Of a part of `text()`: where it begins there, and in the source that was given.
    [[nodiscard]] std::size_t offset_of(std::string_view part) const;
    [[nodiscard]] std::size_t source_offset(std::size_t offset) const;
    [[nodiscard]] Place place(std::size_t from, std::size_t to) const;
    [[nodiscard]] Place place_of(std::string_view part) const;
    /// A text whose origins are in `text()`, with those in the source instead.
    [[nodiscard]] Text in_source(Text text) const;

  private:
    std::string text_;
    Place place_;
    std::vector<std::pair<std::size_t, std::size_t>> shifts_{{0, 0}}; // where each stretch stood in the source
    std::vector<std::size_t> line_starts_{0};
};

} // namespace tabook::draft
