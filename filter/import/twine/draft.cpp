#include "filter/import/twine/draft.hpp"

#include "filter/base/text.hpp"

#include <algorithm>
#include <array>

namespace tabook {
namespace {

bool is_word_byte(char c) { return is_alpha(c) || is_digit(c) || static_cast<unsigned char>(c) >= 0x80; }

/// `text` with its emphasis, the spaces at its ends left outside. HTML serves where Markdown's marks would not take.
std::string emphasised(std::string_view text, unsigned emphasis, bool touches_word) {
    struct Marks {
        std::string_view markdown, tag;
    };
    constexpr std::array<Marks, 6> marks{
        {{"*", "em"}, {"**", "strong"}, {"~~", "del"}, {"", "u"}, {"", "sup"}, {"", "sub"}}};
    const std::string_view core = trim(text);
    if (core.empty()) return std::string(text);
    std::string out(core);
    for (std::size_t i = 0; i < marks.size(); ++i) {
        const auto& [markdown, tag] = marks.at(i);
        if ((emphasis & 1U << i) != 0)
            out = markdown.empty() || touches_word ? cat('<', tag, '>', out, "</", tag, '>')
                                                   : cat(markdown, out, markdown);
    }
    return cat(text.substr(0, static_cast<std::size_t>(core.data() - text.data())), out,
               text.substr(static_cast<std::size_t>(core.end() - text.begin())));
}

/// Keeps the start of a line of prose from being taken for a heading, a list or the like.
std::string guarded(std::string line) {
    const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
    const std::string_view rest = std::string_view(line).substr(digits);
    const bool marker = digits > 0 ? rest.starts_with(". ") || rest.starts_with(") ")
                                   : contains("#>+-=:|%", rest.substr(0, 1)) || rest.starts_with("* ");
    if (marker && !rest.empty()) line.insert(digits, 1, '\\');
    return line;
}

} // namespace

void Draft::add(Run::Kind kind, std::string_view text) {
    std::vector<Run>& runs = lines_.back().runs;
    if (kind != Run::Kind::text || runs.empty() || runs.back().kind != kind || runs.back().emphasis != emphasis_)
        runs.push_back({kind, emphasis_, ""});
    std::string& out = runs.back().text;
    for (const char c : text)
        if (!is_space(c) || !out.ends_with(' ')) out += is_space(c) ? ' ' : c;
}

void Draft::add_comment(std::string_view text) {
    add(Run::Kind::comment, cat("<!-- ", replace_all(replace_all(trim(text), "-->", "-- >"), "<!--", "<!- -"), " -->"));
}

void Draft::end_line(bool hard) {
    lines_.back().broken = hard;
    lines_.emplace_back();
}

void Draft::end_paragraph() {
    end_line();
    end_line();
}

bool Draft::at_line_start() const {
    return lines_.back().marker.empty() &&
           lines_.back().count(Run::Kind::text) + lines_.back().count(Run::Kind::link) == 0;
}

std::size_t Draft::Line::count(Run::Kind kind) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(runs, [&](const Run& run) { return run.kind == kind && !trim(run.text).empty(); }));
}

std::string Draft::Line::markdown() const {
    std::string out;
    for (auto run = runs.begin(); run != runs.end();) {
        const auto same = [&](const Run& other) {
            return other.emphasis == run->emphasis &&
                   (other.kind == Run::Kind::comment) == (run->kind == Run::Kind::comment);
        };
        const auto end = std::find_if_not(run, runs.end(), same);
        std::string text;
        for (auto each = run; each != end; ++each) {
            if (each->kind == Run::Kind::link && text.ends_with('!'))
                text.insert(text.size() - 1, 1, '\\'); // not an image
            text += each->text;
        }
        const bool touches =
            (!out.empty() && (is_word_byte(out.back()) || out.back() == '*') && !text.starts_with(' ')) ||
            (end != runs.end() && !end->text.empty() && is_word_byte(end->text[0]) && !text.ends_with(' '));
        out += emphasised(text, run->kind == Run::Kind::comment ? 0 : run->emphasis, touches);
        run = end;
    }
    return std::string(trim(out));
}

std::string Draft::markdown() const {
    const auto is_prose = [](const Line& line) {
        return line.count(Run::Kind::text) + line.count(Run::Kind::link) > 0;
    };
    const auto is_choice = [](const Line& line) {
        return line.marker.empty() && line.count(Run::Kind::link) == 1 && line.count(Run::Kind::text) == 0;
    };
    // Lines that each hold one link and nothing else are a list of choices.
    std::vector<std::string> markers;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        const bool listed = is_choice(lines_[i]) && ((i > 0 && is_choice(lines_[i - 1])) ||
                                                     (i + 1 < lines_.size() && is_choice(lines_[i + 1])));
        markers.push_back(listed ? "- " : lines_[i].marker);
    }
    std::string out;
    std::size_t previous = npos;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        const std::string text = lines_[i].markdown();
        if (text.empty() && markers[i] != "* * *") continue;
        const bool item = markers[i] == "- " || markers[i] == "1. " || markers[i] == "> ";
        const bool follows =
            previous + 1 == i && previous != npos && markers[i] == markers[previous] && (item || markers[i].empty());
        const bool both_prose = follows && markers[i].empty() && is_prose(lines_[i]) && is_prose(lines_[previous]);
        const bool comment_between = follows && markers[i].empty() && is_prose(lines_[i]) != is_prose(lines_[previous]);
        const std::string_view gap = both_prose && (hard_breaks_ || lines_[previous].broken) ? "\\\n"
                                     : follows && !comment_between                           ? "\n"
                                                                                             : "\n\n";
        append(out, out.empty() ? "" : gap, markers[i], guarded(text));
        previous = i;
    }
    return out;
}

} // namespace tabook
