// Deals the section numbers, by the stride of the Tunnels & Trolls authors' guide.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace tabook {

/// A section, as far as numbering cares.
struct Card {
    std::size_t part = 0;
    int pin = 0;
    bool last = false;
    std::size_t turn = 0; // lower turns are dealt first, and equal ones in source order
    /// A number that is so much above another section's.
    struct Tie {
        std::size_t to;
        int offset;
    };
    std::optional<Tie> tie{};
};

/// A book's sections in source order.
struct Deck {
    std::vector<Card> cards{};
    std::size_t start = 0;
    int wrap_at = 0; // the top number, where that is to be above the count
};

enum class Shuffle { stride, random, none };

struct Method {
    Shuffle shuffle = Shuffle::stride;
    int stride = 0; // 0: the default for each part's size
    int seed = 1;
};

/// Each section's number, in source order.
using Numbers = std::vector<int>;

/// The sections of a part, and the numbers that it may use. The last part has no highest.
struct Part {
    std::size_t begin = 0;
    std::size_t end = 0;
    int lowest = 1;
    int highest = 0;
};

std::vector<Part> parts_of(const Deck& deck);

/// The sections that are pinned outside their part's range, and the start if it must be 1 but cannot.
std::vector<std::size_t> misplaced(const Deck& deck);

int default_stride(std::size_t sections);

/// The deck must have no two equal pins, and nothing misplaced.
Numbers deal(const Deck& deck, const Method& method);

/// The sections in the order of their numbers.
std::vector<std::size_t> reading_order(const Numbers& numbers);

} // namespace tabook
