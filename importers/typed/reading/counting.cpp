#include "importers/typed/reading/counting.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

namespace tabook {
namespace {

std::string in_digits(int number, char digits) {
    constexpr int highest = 3999;
    if (digits == '1' || number < 1 || number > highest) return cat(number);
    if (digits == 'a' || digits == 'A')
        return std::string(static_cast<std::size_t>((number + 25) / 26), static_cast<char>(digits + (number - 1) % 26));
    constexpr std::array values{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
    constexpr std::array letters{"m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"};
    std::string roman;
    for (std::size_t i = 0; i < values.size(); ++i)
        for (; number >= values.at(i); number -= values.at(i)) roman += letters.at(i);
    return digits == 'I' ? upper_case(roman) : roman;
}

} // namespace

ListMark ListCounter::next(int level, const Formats& formats, std::optional<int> given) {
    constexpr std::size_t longest_pattern = 100;
    const auto own = static_cast<std::size_t>(level);
    const int count = given.value_or(counts_.at(own) ? *counts_.at(own) + 1 : formats.at(own).start);
    counts_.at(own) = count;
    for (std::size_t lower = own + 1; lower < counts_.size(); ++lower)
        if (const int after = formats.at(lower).restarts_after; after < 0 || level < after) counts_.at(lower).reset();
    std::string label = formats.at(own).pattern.substr(0, longest_pattern);
    if (label.empty()) label = in_digits(count, formats.at(own).digits) + '.';
    for (std::size_t each = counts_.size(); each-- > 0;)
        if (const std::string slot = cat('%', each + 1); contains(label, slot))
            label = replace_all(label, slot,
                                in_digits(counts_.at(each).value_or(formats.at(each).start), formats.at(each).digits));
    return {level, std::max(count, 0), printable(trim(label))};
}

} // namespace tabook
