#include "formats/epub/cover.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>
#include <cmath>

namespace tabook {
namespace {

constexpr double width = 1600;
constexpr double height = 2400;
constexpr double measure = 1200;

/// A rough width in ems: the reader's own serif sets the cover.
double ems(std::u32string_view text) {
    double sum = 0;
    for (const char32_t c : text) sum += c >= 0x2E80 ? 1 : is_capital(c) ? 0.72 : 0.52;
    return sum;
}

/// Adds `text` in lines about `middle`, as large as fits in `room`.
void add_lines(std::string_view text, double middle, double largest, double room, std::vector<Values>& out) {
    const std::u32string all = code_points(text);
    double size = std::min(largest, std::sqrt(0.6 * room * measure / std::max(ems(all), 1.0)));
    for (const std::string_view word : split_words(text))
        size = std::min(size, std::max(measure / ems(code_points(word)), size / 2));
    std::vector<std::u32string_view> lines;
    for (std::u32string_view rest = all; !rest.empty();) {
        std::size_t fit = 1;
        while (fit < rest.size() && ems(rest.substr(0, fit + 1)) * size <= measure + 1) ++fit;
        const std::size_t space = fit < rest.size() ? rest.rfind(U' ', fit) : npos;
        lines.push_back(rest.substr(0, space == npos ? fit : space));
        rest.remove_prefix(space == npos ? fit : space + 1);
    }
    double y = middle - 0.6 * size * (static_cast<double>(lines.size()) - 1.5);
    for (const std::u32string_view line : lines)
        out.push_back(
            {{"text", utf8(line)}, {"size", decimal(size, 0)}, {"y", decimal(std::exchange(y, y + 1.2 * size), 0)}});
}

} // namespace

Asset default_cover(const Settings& settings, Renderer& render) {
    std::vector<Values> lines;
    add_lines(settings.title, 820, 190, 900, lines);
    add_lines(settings.subtitle, 1600, 80, 300, lines);
    add_lines(join(settings.authors, ", "), 2020, 96, 300, lines);
    return {.name = "cover",
            .bytes = render("epub/cover.svg", {{"lines", lines}}),
            .extension = "svg",
            .image = ImageInfo{ImageFormat::svg, width, height}};
}

} // namespace tabook
