#include "filter/base/decode.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <unicode/ucnv.h>

#include <algorithm>

namespace tabook {
namespace {

/// The UTF-16 or UTF-32 that a byte order mark announces, or null.
const char* marked_encoding(std::string_view bytes) {
    UErrorCode status = U_ZERO_ERROR;
    const char* name = ucnv_detectUnicodeSignature(bytes.data(), static_cast<int>(bytes.size()), nullptr, &status);
    return name != nullptr && among(name, "UTF-16LE UTF-16BE UTF-32LE UTF-32BE") ? name : nullptr;
}

/// The UTF-16 that zeros in every other byte betray, or null.
const char* unmarked_utf16(std::string_view bytes) {
    std::size_t even = 0;
    std::size_t odd = 0;
    const std::string_view head = bytes.substr(0, 4096);
    for (std::size_t at = 0; at < head.size(); ++at)
        if (head[at] == 0) ++(at % 2 == 0 ? even : odd);
    if (bytes.size() % 2 != 0 || std::max(even, odd) <= head.size() / 16) return nullptr;
    return odd > 16 * even ? "UTF-16LE" : even > 16 * odd ? "UTF-16BE" : nullptr;
}

bool looks_binary(std::string_view text) {
    const std::string_view head = text.substr(0, 4096);
    const auto controls = std::ranges::count_if(
        head, [](char c) { return static_cast<unsigned char>(c) < ' ' && !is_space(c) && c != '\f'; });
    return text.find('\0') != npos || static_cast<std::size_t>(controls) > 8 + head.size() / 50;
}

/// Whether text that is not all UTF-8 is more UTF-8 than not. Stray pairs of Windows-1252 letters can pass for it.
bool mostly_utf8(std::string_view text) {
    std::ptrdiff_t balance = 0;
    for (std::size_t at = 0; at < text.size();)
        if (const char32_t c = next_code_point(text, at); c >= 0x80) balance += c == replacement_character ? -1 : 4;
    return balance > 0;
}

/// The encoding of a file that is not UTF-8, if its mark or its author tells it; else null.
const char* known_encoding(std::string_view bytes, const std::string& named) {
    if (const char* marked = marked_encoding(bytes)) return marked;
    if (named.empty()) return unmarked_utf16(bytes);
    return find_invalid_utf8(bytes) != npos || looks_binary(bytes) ? named.c_str() : nullptr;
}

} // namespace

void require_encoding(const std::string& name) {
    UErrorCode status = U_ZERO_ERROR;
    if (ucnv_countAliases(name.c_str(), &status) == 0)
        throw Failure(
            cat("there is no encoding ", quote(name),
                "\nsome are windows-1250, windows-1251, windows-1252, iso-8859-2, koi8-r, macintosh and shift_jis"));
}

Place add_source(Sources& sources, const fs::path& path, std::string_view bytes, Diagnostics& diagnostics,
                 const std::string& encoding) {
    const Place start{static_cast<std::uint32_t>(sources.size())};
    std::size_t total = bytes.size();
    for (const Source& source : sources) total += source.text().size();
    if (total > limits::source_bytes) {
        sources.emplace_back(path, SavedFile(""));
        refuse_size(start, cat("the source is longer than ", limits::source_bytes / limits::megabyte, " MB"),
                    "split it into several books");
    }

    const char* known = known_encoding(bytes, encoding);
    SavedFile saved(std::string(bytes), known != nullptr ? known : "");
    const std::string_view text = saved.text();
    if (looks_binary(text)) {
        sources.emplace_back(path, SavedFile(""));
        throw Refusal{{Problem::bad_encoding, start, "this is not a text file",
                       text.starts_with("PK") ? "`tabook import` makes a book of a word processor's file"
                                              : "save it as plain text in UTF-8"}};
    }
    if (const std::size_t unknown = text.find(utf8(replacement_character));
        known == encoding.c_str() && unknown != npos) {
        sources.emplace_back(path, saved);
        throw Refusal{{Problem::bad_encoding, start.part(clean_text(text.substr(0, unknown)).size(), 1),
                       cat("this is no character in ", encoding), "name the file's real encoding with --encoding"}};
    }
    if (const std::size_t broken = find_invalid_utf8(text); broken != npos) {
        const Place place = start.part(clean_text(text.substr(0, broken)).size(), 1);
        if (mostly_utf8(text)) {
            sources.emplace_back(path, saved);
            throw Refusal{{Problem::bad_encoding, place,
                           "this character is in another encoding than the rest of the file",
                           "type it again, and save the file as UTF-8"}};
        }
        diagnostics.add(
            Problem::legacy_encoding, place, "the file is not UTF-8, and was read as Windows-1252",
            "save it as UTF-8; if this character is wrong, name the encoding, as in --encoding=windows-1251");
        saved = SavedFile(std::string(bytes), "windows-1252");
    }
    return start.part(0, sources.emplace_back(path, std::move(saved)).text().size());
}

Place load_source(Sources& sources, const fs::path& path, Diagnostics& diagnostics, const std::string& encoding) {
    return add_source(sources, path, sources.files.read(path, limits::source_bytes), diagnostics, encoding);
}

} // namespace tabook
