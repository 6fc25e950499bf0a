// Prose as a row of shaped pieces, each in one face and direction, and the places where a line may end among them.
#pragma once

#include "formats/compose/job.hpp"
#include "formats/pdf/text/line_breaks.hpp"
#include "formats/pdf/text/prose.hpp"
#include "formats/pdf/text/segmentation.hpp"

#include <algorithm>
#include <deque>
#include <set>

namespace tabook {

struct Piece {
    const Stretch* stretch = nullptr;
    const Shape* shape = nullptr; // none for an image, or for the joint between two Chinese or Japanese characters
    std::size_t offset = 0;       // in the prose
    double width = 0;
    double height = 0; // of an image
    double slack = 0;  // a space's width, by which justification stretches or shrinks it
    std::uint8_t level = 0;
};

struct Pieces {
    std::vector<Piece> all{};
    std::vector<Breakpoint> breaks{};
    bool right_to_left = false;
};

/// The room that an image has.
struct Room {
    double width;
    double height;
};

/// The size at which an image is shown.
Room image_size(const Image& image, const Book& book, Room room);

/// Holds what all paragraphs of a book share: its fonts, hyphenation and rules for line ends.
class Compositor {
  public:
    explicit Compositor(const Job& job) : job_(job) {}

    /// No unbreakable run of the result is wider than the room, unless it is a single character.
    Pieces cut(const Prose& prose, Room room, Place place);
    /// Part of a piece's text, shaped anew.
    Piece part_of(const Piece& piece, std::size_t from, std::size_t to, bool hyphen);

    /// The same glyphs, which a copy of the text gives as other words.
    const Shape* read_as(const Shape& shape, std::string words);
    double cap_height(FontStyle style);

    [[nodiscard]] Tags& tags() { return tags_; }
    [[nodiscard]] Diagnostics& diagnostics() const { return job_.diagnostics; }
    [[nodiscard]] const Book& book() const { return job_.book; }
    [[nodiscard]] bool right_to_left() const { return job_.wording.right_to_left(); }

  private:
    class Cutter;

    const Job& job_;
    Fonts fonts_{job_.book, job_.diagnostics};
    Shaper shaper_{job_};
    Tags tags_;
    std::deque<Shape> disguised_;
    Boundaries lines_{UBRK_LINE, job_.book.settings.lang};
    std::size_t digits_ = std::to_string(std::ranges::max(job_.numbers)).size(); // of the highest section number
    std::set<std::pair<char32_t, Place>> missing_;
};

} // namespace tabook
