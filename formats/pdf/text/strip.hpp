// What layout yields and the writer paints: horizontal strips of placed things. Lengths are in points, y downwards.
#pragma once

#include "filter/model/tree.hpp"
#include "formats/pdf/text/shaper.hpp"
#include "formats/pdf/text/tags.hpp"

namespace tabook {

struct Box {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    /// A box of this size in its middle.
    [[nodiscard]] Box centred(double across, double down) const {
        return {x + (width - across) / 2, y + (height - down) / 2, across, down};
    }
};

/// `y` is the baseline.
struct Word {
    const Shape* shape;
    float x;
    float y;
    float size;
    const Tag* tag = nullptr;
};

/// Anything on a page that is not a word.
struct Fixture {
    struct Ink {
        std::optional<Colour> colour{}; // else that of the text
        bool round = false;             // a dot, in the place of the whole box
    };
    struct Picture {
        std::size_t asset;
        Place place;
        bool fills = false;    // its box, and is cut to that
        bool plate = false;    // or a cover: the page sets its size
        bool ornament = false; // so it needs no description
    };
    std::variant<Ink, Picture, Link, Anchor> kind;
    Box box;
    const Tag* tag = nullptr;
};

/// A line of text, a picture, or a row of a table.
struct Strip {
    double height = 0;
    double gap = 0;      // above it
    double baseline = 0; // of its text
    bool keep = false;   // on one page with the next
    bool new_page = false;
    bool spans = false; // both columns
    std::vector<Word> words{};
    std::vector<Fixture> fixtures{};
    std::shared_ptr<const Strip> header{}; // shown above it at the top of a column

    /// The plate that it is, or null.
    [[nodiscard]] const Fixture* plate() const;
    /// Adds what another strip holds, moved.
    void overlay(const Strip& other, double x, double y);
    void move_by(double x);
    void add_rule(const Box& box) { fixtures.push_back({Fixture::Ink{}, box}); }
};

using Strips = std::vector<Strip>;

/// The strips as one, with the gaps between them.
Strip stacked(std::span<const Strip> strips);

} // namespace tabook
