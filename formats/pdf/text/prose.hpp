// A paragraph's inlines as one string, with the look of each stretch.
#pragma once

#include "filter/model/tree.hpp"
#include "formats/pdf/text/shaper.hpp"
#include "formats/pdf/text/tags.hpp"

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

} // namespace tabook
