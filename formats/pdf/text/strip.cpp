#include "formats/pdf/text/strip.hpp"

namespace tabook {

const Fixture* Strip::plate() const {
    const auto* picture = fixtures.empty() ? nullptr : std::get_if<Fixture::Picture>(&fixtures[0].kind);
    return picture != nullptr && picture->plate ? fixtures.data() : nullptr;
}

void Strip::overlay(const Strip& other, double x, double y) {
    for (const Word& word : other.words)
        words.push_back(
            {word.shape, word.x + static_cast<float>(x), word.y + static_cast<float>(y), word.size, word.tag});
    for (Fixture fixture : other.fixtures) {
        fixture.box.x += x;
        fixture.box.y += y;
        fixtures.push_back(std::move(fixture));
    }
}

void Strip::move_by(double x) {
    for (Word& word : words) word.x += static_cast<float>(x);
    for (Fixture& fixture : fixtures) fixture.box.x += x;
}

Strip stacked(std::span<const Strip> strips) {
    Strip all;
    for (const Strip& strip : strips) {
        if (&strip == strips.data()) all.baseline = strip.baseline;
        if (&strip != strips.data()) all.height += strip.gap;
        all.overlay(strip, 0, all.height);
        all.height += strip.height;
    }
    return all;
}

} // namespace tabook
