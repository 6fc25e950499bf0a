#include "filter/revise/annotate.hpp"

#include "filter/base/text.hpp"

namespace tabook {
namespace {

Place end_of_line_at(Place place, const Sources& sources) {
    const std::string_view rest = sources.at(place.file).text().substr(place.offset);
    return place.part(std::min(rest.find('\n'), rest.size()), 0);
}

} // namespace

std::string as_comment(std::string_view text) {
    const std::string clean = clean_text(text);
    const std::vector<std::string_view> words = split_words(clean);
    const std::string line = join({words.begin(), words.end()}, " ");
    return cat("<!-- ", replace_all(replace_all(replace_all(line, "-->", "-- >"), "--!>", "-- !>"), "<!--", "<!- -"),
               " -->");
}

Place end_of_heading(const Passage& passage, const Sources& sources) {
    if (!passage.place.known()) return {};
    const Place end = end_of_line_at(passage.place.after(), sources);
    const std::string_view text = sources.at(end.file).text();
    for (const Place comment : passage.comments)
        if (comment.file == end.file && comment.offset < end.offset && end.offset < comment.end())
            return end_of_line_at(comment.after(), sources);
    if (sources.text_at(passage.place).starts_with('#')) return end;
    if (passage.place.length == 1 || end.offset == text.size()) return {}; // a file that is one section
    return end_of_line_at(end.part(1, 0), sources);                        // of its underline
}

Replacement comment_after(Place prose, std::string_view text, const Sources& sources) {
    const std::string_view source = sources.at(prose.file).text();
    std::size_t at = prose.end();
    // At the end of a line it would undo a line break, so there it stands before the last word.
    const std::size_t end = std::min(source.find_first_not_of(' ', at), source.size());
    const std::string_view line = source.substr(0, end).substr(source.substr(0, end).rfind('\n') + 1);
    if (source.substr(end).starts_with('\n') && (line.ends_with("  ") || line.ends_with('\\'))) {
        const std::size_t space = line.rfind(' ', line.find_last_not_of(' '));
        at = end - line.size() + (space == npos ? 0 : space);
    }
    return {Place{prose.file}.part(at, 0), as_comment(text)};
}

} // namespace tabook
