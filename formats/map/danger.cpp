#include "formats/map/danger.hpp"

#include "filter/base/text.hpp"

namespace tabook {

std::string danger_label(double share) { return share < 0.01 ? "<1% die" : decimal(100 * share, 0) + "% die"; }

std::string danger_colour(double share) {
    return share < 0.05 ? "#fee5d9" : share < 0.2 ? "#fcbba1" : share < 0.5 ? "#fc9272" : "#f8604a";
}

} // namespace tabook
