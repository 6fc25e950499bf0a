#include "formats/odds/figures.hpp"

#include "filter/base/text.hpp"

#include <cmath>

namespace tabook {

std::string percent(double chance) {
    if (chance <= 0) return "0%";
    if (chance > 1 - 1e-8) return "100%";
    if (chance < 1e-6) return "under 0.0001%";
    if (chance > 0.9995) return "over 99.9%";
    return decimal(100 * chance, chance < 0.001 ? 4 : 1) + '%';
}

double rounded_down(double chance) {
    const double steps = chance < 0.001 ? 1e6 : 1e3;
    return chance < 1e-6 ? chance : std::floor(chance * steps) / steps;
}

double rounded_up(double chance) { return std::ceil(chance * (1 - 1e-9) * 1000) / 1000; }

double for_json(double chance) { return chance < 1e-6 ? chance : std::round(chance * 1e9) / 1e9; }

std::string words_for(rules::Bounds chance) {
    if (percent(chance.low) == percent(chance.high)) return percent(chance.low);
    if (chance.low < 1e-6) return chance.high < 1 ? "at most " + percent(rounded_up(chance.high)) : "not known";
    return cat(percent(rounded_down(chance.low)), " to ", percent(rounded_up(chance.high)));
}

std::string rate(int part, int whole) {
    if (whole == 0) return "–";
    return part > 0 && 2000LL * part < whole ? "under 0.1%" : decimal(100.0 * part / whole, 1) + '%';
}

} // namespace tabook
