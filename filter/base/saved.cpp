#include "filter/base/saved.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <unicode/unistr.h>

#include <algorithm>

namespace tabook {
namespace {

bool is_unprintable(char32_t c) {
    constexpr char32_t byte_order_mark = 0xFEFF;
    const bool control = (c < ' ' && c != '\n' && c != '\t' && c != '\v') || (c >= 0x7F && c < 0xA0);
    return control || c == byte_order_mark || U_IS_UNICODE_NONCHAR(c);
}

/// The end of the least stretch from `at` on that can be cleaned alone: a line end, or a letter with its accents.
std::size_t end_of_unit(std::string_view text, std::size_t at) {
    if (text[at] == '\r') {
        at = std::min(text.find_first_not_of('\r', at), text.size());
        return at + (text.substr(at).starts_with('\n') ? 1 : 0);
    }
    next_code_point(text, at);
    for (std::size_t next = at; at < text.size() && text[at] != '\r'; at = next)
        if (const char32_t c = next_code_point(text, next); !is_unprintable(c) && !composes_backwards(c)) break;
    return at;
}

std::string in_encoding(std::string_view text, const std::string& encoding) {
    const auto units = icu::UnicodeString::fromUTF8({text.data(), static_cast<int>(text.size())});
    std::string bytes(static_cast<std::size_t>(units.extract(0, units.length(), nullptr, 0, encoding.c_str())), '\0');
    units.extract(0, units.length(), bytes.data(), static_cast<unsigned>(bytes.size()), encoding.c_str());
    return bytes;
}

} // namespace

std::string printable(std::string_view text) {
    std::string out;
    std::size_t copied = 0;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        const char32_t c = next_code_point(text, end);
        if (!is_unprintable(c) && c != '\v' && c != replacement_character) continue;
        append(out, text.substr(copied, at - copied), is_unprintable(c) ? "" : utf8(c == '\v' ? U' ' : c));
        copied = end;
    }
    return out += text.substr(copied);
}

std::string clean_text(std::string_view text) {
    return nfc(printable(replace_all(replace_all(replace_all(text, "\r\r\n", "\n"), "\r\n", "\n"), "\r", "\n")));
}

std::string decoded(std::string_view bytes, const std::string& encoding) {
    if (encoding.empty()) return std::string(bytes);
    std::string out;
    return icu::UnicodeString(bytes.data(), static_cast<int>(bytes.size()), encoding.c_str()).toUTF8String(out);
}

SavedFile::SavedFile(std::string bytes, std::string encoding)
    : bytes_(std::move(bytes)), encoding_(std::move(encoding)),
      text_(encoding_.empty() ? "" : decoded(bytes_, encoding_)), clean_(clean_text(text())) {
    const std::string_view saved = text();
    if (saved == clean_) return;
    for (Shift at{0, 0}; at.saved < saved.size();) {
        const std::string_view unit = saved.substr(at.saved, end_of_unit(saved, at.saved) - at.saved);
        const bool same = clean_.compare(at.clean, unit.size(), unit) == 0;
        at = {at.clean + (same ? unit.size() : clean_text(unit).size()), at.saved + unit.size()};
        if (!same) shifts_.push_back(at);
    }
}

std::size_t SavedFile::offset_of(std::size_t clean_offset) const {
    const Shift last = *std::prev(std::ranges::upper_bound(shifts_, clean_offset, {}, &Shift::clean));
    return std::min(last.saved + clean_offset - last.clean, text().size());
}

std::string_view SavedFile::line_end() const {
    const std::size_t at = text().find_first_of("\r\n");
    return at == npos || text()[at] == '\n' ? "\n" : text().substr(at).starts_with("\r\n") ? "\r\n" : "\r";
}

std::optional<std::string> SavedFile::encoded(std::string_view text) const {
    if (encoding_.empty()) return std::string(text);
    std::string bytes = in_encoding(text, encoding_);
    if (decoded(bytes, encoding_) != text || in_encoding(text_, encoding_) != bytes_) return std::nullopt;
    return bytes;
}

} // namespace tabook
