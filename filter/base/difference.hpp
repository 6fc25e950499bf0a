// What differs between two texts, by the library dtl.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tabook {

/// The items [from, to) of one list stand where the other has [other_from, other_to).
struct Difference {
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t other_from = 0;
    std::size_t other_to = 0;
};

/// The fewest items that turn one list of words or lines into the other, in order.
std::vector<Difference> differences(const std::vector<std::string_view>& one,
                                    const std::vector<std::string_view>& other);

/// The lines that differ, with those around them, as `diff -u` shows them.
std::string unified_hunks(std::string_view before, std::string_view after);

} // namespace tabook
