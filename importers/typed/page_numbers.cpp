#include "importers/typed/page_numbers.hpp"

#include "filter/base/saved.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/model/turn_phrases.hpp"
#include "importers/typed/finding/openings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace tabook {
namespace {

struct PagedLine {
    std::string text;
    long page = 0;          // as form feeds count them
    std::size_t blanks = 0; // the empty lines before it
    bool furniture = false;
};
using PagedLines = std::vector<PagedLine>;

PagedLines paged_lines(std::string_view text) {
    PagedLines lines;
    long page = 0;
    std::size_t blanks = 0;
    for (const std::string_view sheet : split(text, '\f')) {
        const std::string clean = clean_text(sheet);
        for (const std::string_view line : split(clean, '\n')) {
            if (trim(line).empty())
                ++blanks;
            else
                lines.push_back({std::string(line), page, std::exchange(blanks, 0)});
        }
        ++page;
        blanks -= blanks > 0 ? 1 : 0; // the end of its last line
    }
    return lines;
}

/// The first number in a line, and the letters beside it.
std::pair<long, std::string> number_and_words(std::string_view line) {
    const std::size_t start = std::min(line.find_first_of("0123456789"), line.size());
    const std::size_t end = std::min(line.find_first_not_of("0123456789", start), line.size());
    return {number_in_heading(line.substr(start, end - start)),
            utf8(letters_of(cat(line.substr(0, start), line.substr(end))))};
}

/// "12", "- 12 -" or "Page 12"; else 0.
long lone_number(std::string_view line) {
    constexpr std::size_t longest = 20;
    if (trim(line).size() > longest) return 0;
    const auto [number, words] = number_and_words(line);
    return words.empty() || is_word_for_page(words) ? number : 0;
}

bool interrupts_sentence(const PagedLines& lines, std::size_t at) {
    if (at == 0 || at + 1 == lines.size()) return false;
    const std::string_view before = trim(lines[at - 1].text);
    return !ends_sentence(before) && !is_digit(before.back()) && !turn_before(before) &&
           begins_small(lines[at + 1].text);
}

/// Lines that begin or end many pages with the same words, and with no number or one that keeps step with the pages.
void mark_page_edges(PagedLines& lines, bool top) {
    std::map<long, int> uses; // of each number on a line of its own
    std::map<long, std::size_t> edges;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        ++uses[lone_number(lines[i].text)];
        if (!lines[i].furniture && !(top && edges.contains(lines[i].page))) edges[lines[i].page] = i;
    }
    std::map<std::string, std::vector<std::size_t>> alike;
    for (const auto& [page, at] : edges) {
        const std::string_view line = trim(lines[at].text);
        const auto [number, words] = number_and_words(line);
        const bool set_apart = top ? at + 1 < lines.size() && lines[at + 1].blanks > 0 : lines[at].blanks > 0;
        if (!set_apart && lone_number(line) == 0) continue;
        if (number != 0 ? !turn_before(line.substr(0, line.find_first_of("0123456789")))
                        : !ends_sentence(line) && !words.empty())
            alike[cat(words, ' ', number == 0 ? "" : cat(number - page))].push_back(at);
    }
    for (const auto& [key, all] : alike) {
        // Where each section has a page, its number is at the top, and nowhere else.
        const auto is_spare = [&](std::size_t at) {
            const long number = lone_number(lines[at].text);
            return (number == 0 && number_in_heading(trim(lines[at].text)) == 0) || (number != 0 && uses[number] > 1) ||
                   interrupts_sentence(lines, at);
        };
        // A page without a number puts those after it out of step, so a few in step are enough at the foot.
        const bool enough = 3 * all.size() >= edges.size() || (!top && key.starts_with(' ') && all.size() > 2);
        if (all.size() < (key.ends_with(' ') ? 3U : 2U) || !enough ||
            (top && 2 * static_cast<std::size_t>(std::ranges::count_if(all, is_spare)) < all.size()))
            continue;
        for (const std::size_t at : all) lines[at].furniture = true;
    }
}

/// Without form feeds, a number that interrupts a sentence is a page's. The others are where those say that pages end.
void mark_page_numbers(PagedLines& lines) {
    std::map<long, std::vector<std::size_t>> places; // of each number
    std::map<long, std::size_t> sure;
    for (std::size_t i = 0; i < lines.size(); ++i)
        if (const long number = lone_number(lines[i].text); number != 0) {
            places[number].push_back(i);
            if (interrupts_sentence(lines, i) && (sure.empty() || number > sure.rbegin()->first))
                sure.emplace(number, i);
        }
    if (sure.size() < 2) return;
    const double page_length = static_cast<double>(sure.rbegin()->second - sure.begin()->second) /
                               static_cast<double>(sure.rbegin()->first - sure.begin()->first);
    const auto shape = [&](std::size_t at) {
        std::string signs(trim(lines[at].text));
        std::erase_if(signs, is_digit);
        return cat(signs, lines[at].text.starts_with("    "));
    };
    for (const auto& [number, all] : places) {
        const auto near = sure.upper_bound(number) == sure.begin() ? sure.begin() : std::prev(sure.upper_bound(number));
        const double expected =
            static_cast<double>(near->second) + static_cast<double>(number - near->first) * page_length;
        const auto distance = [&](std::size_t at) {
            return shape(at) == shape(near->second) ? std::abs(static_cast<double>(at) - expected) : page_length;
        };
        const std::size_t best = std::ranges::min(all, {}, distance);
        // A number that comes only once may be a section's, unless the pages outnumber those.
        const bool spare = all.size() > 1 || !places.contains(number - 1) || places.at(number - 1).size() == 1;
        if (sure.contains(number) || (spare && distance(best) < page_length / 2)) lines[best].furniture = true;
    }
}

} // namespace

bool ends_sentence(std::string_view line) {
    return std::u32string_view(U".!?…\"'”’»):").find(last_code_point(line)) != npos;
}

bool begins_small(std::string_view line) {
    std::size_t at = 0;
    return !trim(line).empty() && is_small_letter(next_code_point(trim(line), at));
}

std::vector<std::string> lines_without_furniture(std::string_view text, std::vector<std::string>& furniture) {
    PagedLines lines = paged_lines(text);
    if (!lines.empty() && lines.back().page > 0)
        for (const bool top : {false, false, true, true}) mark_page_edges(lines, top);
    if (std::ranges::none_of(lines,
                             [](const PagedLine& line) { return line.furniture && lone_number(line.text) != 0; }))
        mark_page_numbers(lines);
    std::vector<std::string> kept;
    std::vector<std::string> numbers;
    const PagedLine* previous = nullptr;
    for (const PagedLine& line : lines) {
        if (line.furniture) {
            (lone_number(line.text) != 0 ? numbers : furniture).emplace_back(trim(line.text));
            continue;
        }
        const bool overleaf = previous != nullptr && (previous + 1 != &line || previous->page != line.page);
        if (overleaf ? ends_sentence(trim(previous->text)) && !begins_small(line.text) : line.blanks > 0)
            kept.emplace_back();
        kept.push_back(line.text);
        previous = &line;
    }
    if (!numbers.empty()) furniture.push_back("the page numbers " + join(numbers, ", "));
    return kept;
}

} // namespace tabook
