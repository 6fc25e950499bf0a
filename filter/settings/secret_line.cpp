#include "filter/settings/secret_line.hpp"

#include "filter/base/comments.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// The word `secret`, also mistyped, with what follows it on its line.
struct Candidate {
    std::size_t offset;
    std::string_view key;
    std::string_view value; // its first word, without quotation marks
    bool opens_line;
    bool has_colon;
    bool one_word;

    /// No prose has such a word, which mixes letters and digits as `tabook new` does.
    [[nodiscard]] bool looks_random() const {
        constexpr std::size_t shortest = 12;
        return value.size() >= shortest && std::ranges::any_of(value, is_digit) && std::ranges::any_of(value, is_alpha);
    }
    [[nodiscard]] bool looks_like_setting() const { return opens_line && has_colon && one_word; }
};

std::vector<Candidate> candidates_in(std::string_view text) {
    std::vector<Candidate> found;
    Suggester secret = suggest_among("secret");
    for (auto start = std::ranges::find_if(text, is_alpha); start != text.end();) {
        const auto end = std::find_if_not(start, text.end(), is_alpha);
        const std::string_view key(start, end);
        const auto offset = static_cast<std::size_t>(start - text.begin());
        start = std::find_if(end, text.end(), is_alpha);
        if (!secret.nearest(key)) continue;
        constexpr std::size_t reach = 200;
        const std::string_view after = text.substr(offset + key.size(), reach);
        const std::size_t gap = std::min(after.find_first_not_of(" \t\n:=;\"'\u00a0“”‘’："), after.size());
        const std::string_view line = after.substr(gap, after.find('\n', gap) - gap);
        const std::string_view before = text.substr(offset - std::min(offset, reach), std::min(offset, reach));
        found.push_back({offset, key, line.substr(0, line.find_first_of(" \t,\"'}")),
                         before.substr(before.rfind('\n') + 1).find_first_not_of(" \t-\u00a0") == npos,
                         after.substr(0, gap).find_first_of(":=") != npos, split_words(line).size() == 1});
    }
    return found;
}

bool holds(const YamlEntry& entry, std::string_view text) {
    return contains(entry.key, text) || contains(entry.text, text) ||
           std::ranges::any_of(entry.entries, [&](const YamlEntry& inner) { return holds(inner, text); });
}

/// Whether the secret has become part of a setting that editions show or hand on.
bool is_published(const Candidate& secret, const Assignment& given) {
    // A sheet may well have an item called `secret`.
    if (given.entry) return secret.looks_random() && holds(*given.entry, secret.value);
    return !is_private_key(given.key) && (contains(given.key, secret.value) || contains(given.yaml, secret.value));
}

[[noreturn]] void refuse_secret(Place place, const std::string& where) {
    throw Refusal{{Problem::bad_setting, place, cat("this secret would be published, as ", where),
                   "write it on a line of its own, not indented, between the two --- at the very top: secret: VALUE"}};
}

} // namespace

void check_secret_lines(const Sources& sources, Place whole, const FrontMatter& front, Diagnostics& diagnostics) {
    const std::string_view text = sources[whole.file].text();
    const bool has_secret = std::ranges::count(front.assignments, "secret", &Assignment::key) > 0;
    for (const Candidate& secret : candidates_in(text.substr(0, front.body.offset))) {
        const Place place = whole.part(secret.offset, secret.key.size());
        const auto after =
            std::ranges::find_if(front.assignments, [&](const Assignment& each) { return place < each.place; });
        if (secret.value.empty() || after == front.assignments.begin() || !is_published(secret, *std::prev(after)))
            continue;
        const std::string where = cat("part of ", quote(std::prev(after)->key));
        if (secret.looks_random() || (secret.looks_like_setting() && !has_secret)) refuse_secret(place, where);
        // A line of a blurb may begin so too.
        if (secret.opens_line && secret.has_colon && !has_secret)
            diagnostics.add(Problem::near_miss, place, cat("this line is no setting, and is published as ", where),
                            "if it is the book's secret, do not indent it; if it is text, break the line elsewhere");
    }

    const std::string body = without_comments(text.substr(front.body.offset));
    for (const std::string_view line : split(body, '\n')) {
        if (!contains(ascii_lower(line), "secret")) continue;
        for (const Candidate& secret : candidates_in(line))
            if (secret.opens_line && secret.one_word && secret.looks_random())
                refuse_secret(front.body.part(offset_within(body, secret.key), secret.key.size()),
                              "it stands outside the front matter");
    }
}

} // namespace tabook
