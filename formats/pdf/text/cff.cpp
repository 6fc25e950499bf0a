#include "formats/pdf/text/cff.hpp"

#include "filter/base/big_endian.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// Where the item of a list begins; after the last, where the list ends.
std::size_t item_start(std::string_view cff, std::size_t list, std::size_t item) {
    const std::size_t count = number_at(cff, list, 2);
    const std::size_t size = number_at(cff, list + 2, 1);
    return list + 2 + size * (count + 1) + number_at(cff, list + 3 + size * item, size);
}

/// From the top dictionary; 0 if the font is not keyed by ids.
std::size_t charset_offset(std::string_view cff) {
    constexpr std::size_t charset = 15;
    constexpr std::size_t registry = 0x0C1E; // which only such a font has, and has first
    const std::size_t names = number_at(cff, 2, 1);
    const std::size_t tops = item_start(cff, names, number_at(cff, names, 2));
    const std::size_t end = std::min(item_start(cff, tops, 1), cff.size());
    bool keyed = false;
    std::size_t operand = 0;
    for (std::size_t at = item_start(cff, tops, 0); at < end;) {
        keyed = keyed || number_at(cff, at, 2) == registry;
        const std::size_t byte = number_at(cff, at++, 1);
        if (byte == charset) return keyed ? operand : 0;
        if (byte == 30) // a real number, which the half byte 15 ends
            while (at < end && (number_at(cff, at++, 1) & 15U) != 15) continue;
        const std::size_t more = byte == 28 ? 2 : byte == 29 ? 4 : byte == 12 || byte >= 247 ? 1 : 0;
        operand = byte >= 247  ? (byte - 247) * 256 + number_at(cff, at, 1) + 108
                  : byte >= 32 ? byte - 139
                               : number_at(cff, at, more);
        at += more;
    }
    return 0;
}

} // namespace

std::vector<unsigned> cff_codes(std::string_view cff, std::size_t glyphs) {
    std::size_t at = cff.empty() ? 0 : charset_offset(cff);
    if (at == 0 || at >= cff.size()) return {};
    const std::size_t format = std::min<std::size_t>(number_at(cff, at++, 1), 2); // the size of a range's length
    std::vector<unsigned> codes{0};
    for (; codes.size() < glyphs; at += 2 + format)
        for (std::size_t i = 0; i <= number_at(cff, at + 2, format); ++i)
            codes.push_back(static_cast<unsigned>(number_at(cff, at, 2) + i));
    return codes;
}

} // namespace tabook
