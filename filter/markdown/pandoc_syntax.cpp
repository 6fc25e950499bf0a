#include "filter/markdown/pandoc_syntax.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

struct Construct {
    std::size_t at = 0;
    std::string_view what{};
    std::string_view instead{};
};

std::optional<Construct> find_block(const Line& line, bool beside_text, bool first) {
    const std::string_view text = line.content;
    const auto runs = split_words(text.starts_with("--") ? text : "");
    const auto is_dashes = [](std::string_view run) { return run.size() >= 2 && run.find_first_not_of('-') == npos; };
    if (text.size() > 4 && text.starts_with('+') && text.ends_with('+') && text.find_first_not_of("+-=:") == npos)
        return Construct{0, "grid tables", "write a table with | between its cells"};
    if (beside_text && runs.size() >= 2 && std::ranges::all_of(runs, is_dashes))
        return Construct{0, "simple tables", "write a table with | between its cells"};
    if ((text.starts_with(':') || text.starts_with('~')) && text.size() > 2 && is_space(text[1]))
        return Construct{0, "definition lists and table captions", "write a list or a paragraph"};
    if (!line.fence().empty() && trim(text.substr(line.fence().size())).starts_with("{="))
        return Construct{0, "raw blocks", "write the HTML without the fence"};
    if (first && text.starts_with("% "))
        return Construct{0, "title blocks", "write title: and author: in the front matter"};
    if (text.starts_with("| ") && text.find('|', 1) == npos)
        return Construct{0, "line blocks", "end each line with a backslash"};
    return std::nullopt;
}

/// Whether what begins at `at` is `$x$`, `^x^` or `H~2~O` by Pandoc's rules.
bool is_paired(std::string_view text, std::size_t at) {
    constexpr std::size_t reach = 200;
    const char mark = text[at];
    const std::size_t length = text.substr(at + 1, reach).find(mark);
    if (length == npos || contains(text.substr(at + 1, length), "`")) return false;
    const std::string_view inside = text.substr(at + 1, length);
    const std::string_view after = text.substr(at + length + 2, 1);
    if (mark == '$')
        return inside.empty()
                   ? !after.starts_with('$') && !text.substr(0, at).ends_with('$')
                   : !is_space(inside.front()) && !is_space(inside.back()) && (after.empty() || !is_digit(after[0]));
    const bool in_word = at > 0 && is_alnum(text[at - 1]);
    return in_word && !inside.empty() && std::ranges::all_of(inside, [](char c) { return is_alnum(c) || c == '-'; });
}

std::optional<Construct> find_inline(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '`') at = text.find('`', text.find_first_not_of('`', at));
        if (at == npos) break;
        if (c == '$' && is_paired(text, at)) return Construct{at, "mathematics", "write \\$ for a dollar sign"};
        if ((c == '^' || c == '~') && is_paired(text, at))
            return Construct{at, "superscripts and subscripts", "write <sup> or <sub>"};
        if (c != '\\') continue;
        const auto end =
            static_cast<std::size_t>(std::find_if_not(text.begin() + at + 1, text.end(), is_alpha) - text.begin());
        const bool command = end > at + 2 && (at == 0 || is_space(text[at - 1]) || text.substr(end).starts_with('{'));
        if (command) return Construct{at, "raw LaTeX", "write \\\\ for a backslash"};
        ++at;
    }
    return std::nullopt;
}

} // namespace

void PandocSyntax::check(const Line& line, std::string_view next, Place place) {
    const bool after_text = std::exchange(after_text_, !line.content.empty());
    if (!after_text) warned_ = false;
    if (warned_ || line.content.empty()) return;
    auto finding = find_block(line, after_text || !next.empty(), place.offset == 0);
    if (!finding) finding = find_inline(line.content);
    if (!finding) return;
    warned_ = true;
    diagnostics_.add(Problem::pandoc_syntax, place.part(line.start() + finding->at, 1),
                     cat("tabook does not read Pandoc's ", finding->what, ", so this will not look as it should"),
                     cat(finding->instead, ", or build with pandoc --filter tabook-pandoc"));
}

} // namespace tabook::draft
