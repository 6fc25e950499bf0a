#include "filter/markdown/spelling.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/markdown/line.hpp"
#include "filter/markdown/parse.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

/// A no-break space after a marker would keep it from being one, and one on an empty line would keep it from being
/// empty.
void mend_spaces(std::string_view source, Patches& edits) {
    for (std::size_t found = source.find(no_break_space); found != npos;) {
        const std::size_t start = source.rfind('\n', found) + 1;
        const Line line(source.substr(start, source.find('\n', found) - start));
        const std::size_t marks = line.start() + (line.is_heading() ? line.content.find_first_not_of('#') + 2 : 0);
        const std::string_view head = line.text.substr(0, marks);
        for (std::size_t at = head.find(no_break_space); at != npos; at = head.find(no_break_space, at + 1))
            edits.push_back({start + at, no_break_space.size(), " "});
        const std::size_t end = line.start() + line.content.size();
        if (contains(line.text.substr(end), no_break_space)) edits.push_back({start + end, line.text.size() - end, ""});
        found = source.find(no_break_space, start + line.text.size());
    }
}

void hide_bars(std::string_view source, Patches& edits) {
    for (std::size_t open = source.find("[["); open != npos; open = source.find("[[", open + 1)) {
        const std::size_t end = source.find_first_of("[]\n", open + 2);
        if (end == npos || !source.substr(end).starts_with("]]")) continue;
        for (std::size_t at = open; at < end; ++at)
            if (source[at] == '|' && source[at - 1] != '\\') edits.push_back({at, 1, std::string(bar_marker)});
    }
}

/// CommonMark lets no emphasis begin or end between a letter and punctuation, which only suits scripts with spaces.
void free_emphasis(std::string_view source, char mark, Patches& edits) {
    for (std::size_t start = source.find(mark, 1), end = 0; start != npos; start = source.find(mark, end)) {
        end = source.find_first_not_of(mark, start);
        if (end == npos) break;
        std::size_t after_next = end;
        const char32_t before = last_code_point(source.substr(0, start));
        const char32_t after = next_code_point(source, after_next);
        if ((!is_east_asian(before) && !is_east_asian(after)) || before == '\\') continue;
        if (is_punctuation(before) && (is_letter(after) || is_number(after)))
            edits.push_back({start, 0, std::string(letter_marker)});
        if (is_punctuation(after) && (is_letter(before) || is_number(before)))
            edits.push_back({end, 0, std::string(letter_marker)});
    }
}

std::string numeric_entity(std::string_view entity) {
    const auto lock = lock_cmark();
    const Handle<cmark_node, cmark_node_free> document(cmark_parse_document(entity.data(), entity.size(), 0));
    const std::string_view text = literal(cmark_node_first_child(cmark_node_first_child(document.get())));
    if (text.empty() || (text[0] == '&' && entity != "&amp;")) return std::string(entity);
    std::string numbers;
    for (const char32_t c : code_points(text)) append(numbers, "&#", static_cast<unsigned>(c), ';');
    return numbers;
}

} // namespace

Patches spelling_edits(std::string_view source) {
    Patches edits;
    mend_spaces(source, edits);
    hide_bars(source, edits);
    for (const char mark : {'*', '~'}) free_emphasis(source, mark, edits);
    return edits;
}

std::string with_numeric_entities(std::string_view html) {
    constexpr std::size_t longest = 33;
    std::string out;
    for (std::size_t at = html.find('&'); at != npos; at = html.find('&')) {
        const std::string_view name = html.substr(at + 1, html.substr(at + 1, longest).find(';'));
        const bool entity = name.size() < longest && at + name.size() + 1 < html.size() &&
                            std::ranges::all_of(name, is_alnum) && !among(name, "amp lt gt quot nbsp");
        append(out, html.substr(0, at), entity ? numeric_entity(html.substr(at, name.size() + 2)) : "&");
        html.remove_prefix(at + (entity ? name.size() + 2 : 1));
    }
    return cat(out, html);
}

} // namespace tabook::draft
