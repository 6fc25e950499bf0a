// Plain text, whose lines may be paragraphs or be wrapped: `read_plain_text` of text.hpp.
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/model/turn_phrases.hpp"
#include "importers/typed/page_numbers.hpp"
#include "importers/typed/reading/line.hpp"
#include "importers/typed/text.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// The length at which its lines were wrapped; 0 if each is a paragraph.
std::size_t wrap_width(const std::vector<std::string>& lines) {
    std::vector<std::size_t> lengths;
    std::size_t carried_on = 0;
    for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
        if (trim(lines[i]).size() < 30) continue;
        lengths.push_back(lines[i].size());
        carried_on += begins_small(lines[i + 1]) && !ends_sentence(trim(lines[i])) ? 1 : 0;
    }
    if (carried_on == 0 || 20 * carried_on < lengths.size()) return 0;
    std::ranges::sort(lengths);
    return lengths[lengths.size() * 9 / 10];
}

/// Such as "TOAD  SKILL 4  STAMINA 6".
bool is_stat_line(std::string_view line) {
    if (line.empty() || !is_digit(line.back())) return false;
    const std::vector<std::string_view> words = split_words(line);
    int scores = 0;
    for (std::size_t i = 1; i < words.size(); ++i)
        scores += is_digit(words[i][0]) && words[i - 1].size() > 1 && is_capital(code_points(words[i - 1])[0]) ? 1 : 0;
    return scores > 1;
}

bool has_columns(std::string_view line) { return contains(line, "\t") || contains(line, "     "); }

bool is_bulleted(std::string_view line) { return line.starts_with("- ") || line.starts_with("• "); }

/// Whether the typist began this line, and not the wrapping.
bool begins_paragraph(std::string_view previous, std::string_view whole, std::size_t width) {
    const std::string_view before = trim(previous);
    const std::string_view line = trim(whole);
    if (before.empty() || width == 0) return true;
    // A wrapped sentence may leave its number alone on a line.
    if (is_digit(line[0]) && turn_before(before)) return false;
    const bool closed = ends_sentence(before) || number_in_heading(before) != 0;
    const bool ends_choice =
        is_digit(before.back()) && turn_before(before.substr(0, before.find_last_not_of("0123456789") + 1));
    const bool indented = whole.find_first_not_of(" \t") > previous.find_first_not_of(" \t");
    const bool is_short = before.size() < width * 2 / 3;
    if (is_stat_line(before) || is_stat_line(line) || (has_columns(before) && has_columns(line))) return true;
    if ((closed || ends_choice) &&
        (is_digit(line[0]) || number_in_heading(line) != 0 || is_bulleted(line) || whole[0] == '\t'))
        return true;
    if (begins_small(line)) return closed && is_short;
    return ends_choice || (closed && (is_short || indented)) || before.size() < width / 2;
}

} // namespace

Typescript read_plain_text(std::string_view text) {
    Typescript script;
    const std::vector<std::string> lines = lines_without_furniture(without_byte_order_mark(text), script.furniture);
    const std::size_t width = wrap_width(lines);
    Diagnostics none; // plain text has nothing hidden, and nothing to leave out
    Losses losses("", none);
    TypedLine paragraph(losses);
    const auto end_paragraph = [&] {
        if (!script.blocks.empty()) script.blocks.back().node.children = paragraph.take();
    };
    std::string_view previous;
    for (const std::string_view whole : lines) {
        const std::string_view before = std::exchange(previous, whole);
        std::string_view line = trim(whole);
        if (line.empty()) continue;
        if (begins_paragraph(before, whole, width)) {
            end_paragraph();
            script.blocks.push_back({{Paragraph{}}});
            // "- 12 -" is a section's number.
            if (is_bulleted(line) && !line.ends_with(" -")) script.blocks.back().mark = ListMark{};
            if (script.blocks.back().mark) line = line.substr(line.find(' '));
        }
        paragraph.add_typed(cat(' ', line), {});
    }
    end_paragraph();
    return script;
}

} // namespace tabook
