#include "filter/draft/tracing.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>
#include <array>

namespace tabook::draft {
namespace {

/// The length of the entity that `written` begins with, or 0.
std::size_t entity_size(std::string_view written) {
    constexpr std::size_t longest = 34;
    const std::size_t end = written.starts_with('&') ? written.substr(0, longest).find(';') : npos;
    if (end == npos || end < 3) return 0;
    return std::ranges::all_of(written.substr(2, end - 2), is_alnum) ? end + 1 : 0;
}

/// How much of `written` stands for the first character of `text`, if it does so in other signs; else 0.
std::size_t spelling_size(std::string_view text, std::string_view written, Syntax syntax) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 7> smart{
        {{"“", "\""}, {"”", "\""}, {"‘", "'"}, {"’", "'"}, {"–", "--"}, {"—", "---"}, {"…", "..."}}};
    if (const std::size_t size = entity_size(written); size > 0 && !text.starts_with(written.substr(0, size)))
        return size;
    if (syntax == Syntax::html) return 0;
    if (written.size() > 1 && written[0] == '\\' && written[1] == text[0] && !is_alnum(text[0])) return 2;
    if (text[0] != written[0])
        for (const auto& [set, typed] : smart)
            if (text.starts_with(set) && written.starts_with(typed)) return typed.size();
    return 0;
}

/// How much of `text` is written just as it reads, up to any sign that may be spelt otherwise.
std::size_t plain_size(std::string_view text, std::string_view written) {
    const auto is_plain = [](char read, char typed) { return read == typed && typed != '&' && typed != '\\'; };
    auto size = static_cast<std::size_t>(std::ranges::mismatch(text, written, is_plain).in1 - text.begin());
    while (size > 0 && size < text.size() && is_trail_byte(text[size])) --size;
    return size;
}

/// The origins of `text`, if it is written right at `at`.
std::optional<std::vector<Origin>> origins_at(std::string_view text, std::string_view written, Place start,
                                              std::size_t at, Syntax syntax) {
    std::vector<Origin> origins;
    for (std::size_t done = 0, end = 0; done < text.size(); done = end) {
        if (at >= written.size()) return std::nullopt;
        const std::size_t spelt = spelling_size(text.substr(done), written.substr(at), syntax);
        next_code_point(text, end);
        if (spelt == 0) end = std::max(end, done + plain_size(text.substr(done), written.substr(at)));
        if (spelt == 0 && !written.substr(at).starts_with(text.substr(done, end - done))) return std::nullopt;
        if (spelt > 0 || origins.empty() || !origins.back().verbatim)
            origins.push_back(
                {static_cast<std::uint32_t>(done), 0, start.part(at, 0), spelt == 0, syntax == Syntax::html});
        const std::size_t size = spelt > 0 ? spelt : end - done;
        origins.back().size += static_cast<std::uint32_t>(end - done);
        origins.back().place.length += static_cast<std::uint32_t>(size);
        at += size;
    }
    return origins;
}

} // namespace

Text traced(std::string_view text, std::string_view written, Place start, std::size_t& at, Syntax syntax) {
    constexpr int most_tries = 200; // only markup lies between two texts, and a search must not take long
    Text made{std::string(text)};
    std::size_t from = at;
    for (int tries = 0; tries < most_tries && from < written.size() && !text.empty(); ++tries) {
        if (auto origins = origins_at(text, written, start, from, syntax)) {
            made.origins = std::move(*origins);
            at = made.place().end() - start.offset;
            break;
        }
        if (syntax == Syntax::html && written[from] == '<') from = std::min(written.find('>', from), written.size());
        from = text[0] == ' ' ? from + 1 : written.find_first_not_of(' ', from + 1);
    }
    return made;
}

} // namespace tabook::draft
