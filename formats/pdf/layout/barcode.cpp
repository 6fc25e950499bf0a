#include "formats/pdf/layout/barcode.hpp"

#include "filter/base/text.hpp"
#include "filter/settings/isbn.hpp"

#include <algorithm>
#include <array>

namespace tabook {
namespace {

/// The 95 modules, with "1" for ink.
std::string modules_of(const std::string& digits) {
    constexpr std::array right_hand{"1110010", "1100110", "1101100", "1000010", "1011100",
                                    "1001110", "1010000", "1000100", "1001000", "1110100"};
    // The first digit is told by which of the next six are written backwards. An ISBN's is always 9.
    constexpr std::array backwards{false, true, true, false, true, false};
    std::string modules = "101";
    for (std::size_t i = 1; i < digits.size(); ++i) {
        std::string code = right_hand.at(static_cast<std::size_t>(digits[i] - '0'));
        if (i <= 6 && backwards.at(i - 1))
            std::ranges::reverse(code);
        else if (i <= 6)
            for (char& bit : code) bit = bit == '1' ? '0' : '1';
        append(modules, code, i == 6 ? "01010" : "");
    }
    return modules + "101";
}

} // namespace

Strip set_barcode(Compositor& compositor, const std::string& isbn) {
    constexpr double unit = 1.2; // five dots of a press with 300 to the inch
    constexpr double left = 16.8;
    constexpr double top = 18;
    constexpr double bars = 52;
    Strip strip{.fixtures = {{Fixture::Ink{white}, {0, 0, barcode_width, barcode_height}}}};
    if (isbn.empty()) return strip;
    const std::string digits = ean_of(isbn);
    const std::string modules = modules_of(digits);
    for (std::size_t start = 0; start != npos;) {
        const std::size_t end = std::min(modules.find('0', start), modules.size());
        const bool guard = start < 3 || (start > 44 && start < 50) || start > 91;
        strip.add_rule({left + unit * static_cast<double>(start), top, unit * static_cast<double>(end - start),
                        bars + (guard ? 6 : 0)});
        start = modules.find('1', end);
    }
    const auto write = [&](const std::string& text, double x, double width, double y, double size) {
        const Column column{
            x, width, barcode_height, size, {.font = {.role = FontRole::code}, .size = size}, Alignment::centre};
        strip.overlay(stacked(set_paragraph(compositor, only_text(text), column, {})), 0, y);
    };
    write("ISBN " + isbn, 0, barcode_width, 7, 8);
    write(digits.substr(0, 1), left - 9 * unit, 8 * unit, top + bars + 1, 10);
    for (std::size_t i = 1; i < digits.size(); ++i)
        write(digits.substr(i, 1), left + unit * static_cast<double>(7 * i - (i <= 6 ? 4 : 0)), 7 * unit,
              top + bars + 1, 10);
    return strip;
}

} // namespace tabook
