#include "filter/model/answer.hpp"

#include "filter/base/unicode.hpp"

#include <array>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

namespace tabook {
namespace {

bool has(char32_t c, UProperty property) { return u_hasBinaryProperty(static_cast<UChar32>(c), property) != 0; }

bool is_dropped(char32_t c) {
    return (U_GET_GC_MASK(static_cast<UChar32>(c)) & (U_GC_Z_MASK | U_GC_P_MASK | U_GC_CC_MASK)) != 0;
}

bool is_invisible(char32_t c) {
    return u_charType(static_cast<UChar32>(c)) == U_FORMAT_CHAR || has(c, UCHAR_VARIATION_SELECTOR);
}

bool loses_accents(char32_t c) {
    UErrorCode status = U_ZERO_ERROR;
    const UScriptCode script = uscript_getScript(static_cast<UChar32>(c), &status);
    return script == USCRIPT_LATIN || script == USCRIPT_GREEK || script == USCRIPT_CYRILLIC;
}

/// Lower case without accents or invisible characters, and one form each of the minus and the slash.
std::u32string fold_answer(std::string_view answer) {
    std::u32string out;
    bool bare = true; // whether marks come off the last character
    for (const char32_t c : code_points(nfd(lower_case(nfkc(answer))))) {
        if (is_invisible(c) || (is_mark(c) && bare)) continue;
        if (!is_mark(c)) bare = loses_accents(c) || is_dropped(c);
        if (c == U'ß')
            out += U"ss";
        else
            out += c == U'ς' ? U'σ' : c == U'−' || c == U'–' ? U'-' : c == U'⁄' ? U'/' : c;
    }
    return out;
}

std::string trimmed(std::u32string_view text) {
    while (!text.empty() && has(text.front(), UCHAR_WHITE_SPACE)) text.remove_prefix(1);
    while (!text.empty() && has(text.back(), UCHAR_WHITE_SPACE)) text.remove_suffix(1);
    return utf8(text);
}

} // namespace

std::string normalise_answer(std::string_view answer, bool exact) {
    if (exact) return trimmed(code_points(nfc(answer)));
    const std::u32string text = fold_answer(answer);
    std::u32string out;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char32_t c = text[at];
        const char32_t before = at > 0 ? text[at - 1] : U' ';
        const bool digit_follows = is_number(text[at + 1]);
        const bool meaningful = (c == '-' && out.empty() && digit_follows) ||
                                ((c == '.' || c == '/') && is_number(before) && digit_follows) ||
                                (c == '#' && is_letter(before));
        if (meaningful || !is_dropped(c)) out += c;
    }
    return nfc(utf8(out));
}

std::string plain_letters(std::string_view normal) {
    constexpr std::u32string_view special = U"łøđðıħŧŋæœþ";
    constexpr std::array plain{"l", "o", "d", "d", "i", "h", "t", "n", "ae", "oe", "th"};
    std::string out;
    for (const char32_t c : code_points(normal))
        out += special.find(c) == special.npos ? utf8(c) : plain.at(special.find(c));
    return out;
}

} // namespace tabook
