#include "filter/base/unicode.hpp"

#include "filter/base/text.hpp"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <array>
#include <stdexcept>

namespace tabook {
namespace {

/// Negative where the sequence is broken.
UChar32 decode(std::string_view text, std::size_t& at) {
    const unsigned char* bytes = bytes_in(text);
    UChar32 c = 0;
    U8_NEXT(bytes, at, text.size(), c);
    return c;
}

template <class Convert> std::string convert_with(std::string_view text, Convert convert) {
    std::string out;
    icu::StringByteSink<std::string> sink(&out, static_cast<int>(text.size()));
    UErrorCode status = U_ZERO_ERROR;
    convert(icu::StringPiece(text.data(), static_cast<int>(text.size())), sink, status);
    if (status > U_ZERO_ERROR) throw std::runtime_error(cat("ICU failed: ", u_errorName(status)));
    return out;
}

std::string normalise(std::string_view text, const icu::Normalizer2* (*form)(UErrorCode&)) {
    return convert_with(text, [&](icu::StringPiece in, icu::ByteSink& out, UErrorCode& status) {
        if (const icu::Normalizer2* normaliser = form(status)) normaliser->normalizeUTF8(0, in, out, nullptr, status);
    });
}

bool in_category(char32_t c, std::uint32_t mask) { return (U_GET_GC_MASK(static_cast<UChar32>(c)) & mask) != 0; }

} // namespace

char32_t next_code_point(std::string_view text, std::size_t& at) {
    const UChar32 c = decode(text, at);
    return c < 0 ? replacement_character : static_cast<char32_t>(c);
}

char32_t last_code_point(std::string_view text) {
    if (text.empty()) return 0;
    std::size_t at = text.size() - 1;
    while (at > 0 && U8_IS_TRAIL(text[at])) --at;
    return next_code_point(text, at);
}

std::u32string code_points(std::string_view text) {
    std::u32string out;
    for (std::size_t at = 0; at < text.size();) out += next_code_point(text, at);
    return out;
}

std::string utf8(char32_t c) {
    std::array<char, 4> bytes{};
    std::size_t length = 0;
    U8_APPEND_UNSAFE(bytes.data(), length, c);
    return {bytes.data(), length};
}

std::string utf8(std::u32string_view text) {
    std::string out;
    for (const char32_t c : text) out += utf8(c);
    return out;
}

std::size_t find_invalid_utf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t start = at;
        if (decode(text, at) < 0) return start;
    }
    return npos;
}

std::string nfc(std::string_view text) { return normalise(text, icu::Normalizer2::getNFCInstance); }
std::string nfd(std::string_view text) { return normalise(text, icu::Normalizer2::getNFDInstance); }
std::string nfkc(std::string_view text) { return normalise(text, icu::Normalizer2::getNFKCInstance); }

std::string lower_case(std::string_view text) {
    return convert_with(text, [](icu::StringPiece in, icu::ByteSink& out, UErrorCode& status) {
        icu::CaseMap::utf8ToLower("", 0, in, out, nullptr, status);
    });
}

std::string upper_case(std::string_view text) {
    return convert_with(text, [](icu::StringPiece in, icu::ByteSink& out, UErrorCode& status) {
        icu::CaseMap::utf8ToUpper("", 0, in, out, nullptr, status);
    });
}

std::u32string letters_of(std::string_view text) {
    std::u32string kept = code_points(lower_case(text));
    std::erase_if(kept, [](char32_t c) { return !is_letter(c) && !is_number(c); });
    return kept;
}

bool composes_backwards(char32_t c) {
    UErrorCode status = U_ZERO_ERROR;
    return icu::Normalizer2::getNFCInstance(status)->hasBoundaryBefore(static_cast<UChar32>(c)) == 0;
}

bool is_letter(char32_t c) { return in_category(c, U_GC_L_MASK); }
bool is_mark(char32_t c) { return in_category(c, U_GC_M_MASK); }
bool is_number(char32_t c) { return in_category(c, U_GC_ND_MASK); }
bool is_punctuation(char32_t c) { return in_category(c, U_GC_P_MASK); }
bool is_east_asian(char32_t c) {
    return c >= 0x2E80 && u_getIntPropertyValue(static_cast<UChar32>(c), UCHAR_EAST_ASIAN_WIDTH) >= U_EA_FULLWIDTH &&
           (is_letter(c) || is_punctuation(c));
}
bool is_capital(char32_t c) { return in_category(c, U_GC_LU_MASK | U_GC_LT_MASK); }
bool is_small_letter(char32_t c) { return in_category(c, U_GC_LL_MASK); }
bool is_word_character(char32_t c) { return is_letter(c) || is_mark(c) || is_number(c); }
bool is_name_character(char32_t c) { return is_word_character(c) || c == '_' || c == '-'; }

} // namespace tabook
