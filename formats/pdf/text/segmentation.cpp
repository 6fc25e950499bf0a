#include "formats/pdf/text/segmentation.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <stdexcept>

namespace tabook {
namespace {

/// A paragraph runs against its book only if its first letter and most of its letters do: one that merely opens with
/// a foreign name must not turn round.
bool runs_against(std::string_view text, bool right_to_left) {
    int lead = 0;
    bool begun = false;
    for (std::size_t at = 0; at < text.size();) {
        const UCharDirection direction = u_charDirection(static_cast<UChar32>(next_code_point(text, at)));
        const bool leftwards = direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC;
        if (!leftwards && direction != U_LEFT_TO_RIGHT) continue;
        if (!begun && leftwards == right_to_left) return false;
        begun = true;
        lead += leftwards == right_to_left ? -1 : 1;
    }
    return lead > 0;
}

} // namespace

std::vector<std::uint8_t> bidi_levels(std::string_view text, bool& right_to_left) {
    if (text.empty()) return {};
    const icu::UnicodeString wide = icu::UnicodeString::fromUTF8(replace_all(text, "\n", " "));
    const Handle<UBiDi, ubidi_close> bidi(ubidi_open());
    UErrorCode status = U_ZERO_ERROR;
    right_to_left = right_to_left != runs_against(text, right_to_left);
    ubidi_setPara(bidi.get(), wide.getBuffer(), wide.length(), right_to_left ? UBIDI_RTL : UBIDI_LTR, nullptr, &status);
    if (status > U_ZERO_ERROR || (!right_to_left && ubidi_getDirection(bidi.get()) == UBIDI_LTR)) return {};
    std::vector<std::uint8_t> levels;
    int unit = 0;
    for (std::size_t at = 0; at < text.size();) {
        const int units = next_code_point(text, at) > 0xFFFF ? 2 : 1;
        levels.resize(at, ubidi_getLevelAt(bidi.get(), unit));
        unit += units;
    }
    return levels;
}

std::vector<int> visual_order(const std::vector<std::uint8_t>& levels) {
    std::vector<int> order(levels.size());
    ubidi_reorderVisual(levels.data(), static_cast<int>(levels.size()), order.data());
    return order;
}

Boundaries::Boundaries(UBreakIteratorType type, const std::string& language) {
    UErrorCode status = U_ZERO_ERROR;
    iterator_.reset(ubrk_open(type, language.c_str(), nullptr, 0, &status));
    if (status > U_ZERO_ERROR) throw std::runtime_error(cat("ICU failed: ", u_errorName(status)));
}

std::vector<std::size_t> Boundaries::in(std::string_view text) const {
    UErrorCode status = U_ZERO_ERROR;
    const Handle<UText, utext_close> view(
        utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
    ubrk_setUText(iterator_.get(), view.get(), &status);
    std::vector<std::size_t> offsets;
    for (int at = ubrk_next(iterator_.get()); at != UBRK_DONE; at = ubrk_next(iterator_.get()))
        offsets.push_back(static_cast<std::size_t>(at));
    return offsets;
}

} // namespace tabook
