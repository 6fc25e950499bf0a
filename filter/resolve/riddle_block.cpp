#include "filter/resolve/riddle_block.hpp"

#include "filter/base/comments.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/model/answer.hpp"

#include <algorithm>
#include <map>

namespace tabook::draft {
namespace {

std::size_t find_unescaped(std::string_view text, std::string_view wanted) {
    for (std::size_t at = 0; at < text.size(); at += text[at] == '\\' ? 2 : 1)
        if (text.substr(at).starts_with(wanted)) return at;
    return npos;
}

std::string unescape(std::string_view text) {
    std::string out;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\\' && at + 1 < text.size() && contains("|-:\\\"", text.substr(at + 1, 1))) ++at;
        out += text[at];
    }
    return out;
}

/// The text between quotation marks of any kind, or nothing.
std::optional<std::string_view> unquoted(std::string_view text) {
    constexpr std::u32string_view marks = U"\"“”„«»'‘’‚";
    const std::u32string all = code_points(text);
    if (all.size() < 2 || marks.find(all.front()) == npos || marks.find(all.back()) == npos) return std::nullopt;
    text.remove_prefix(utf8(all.front()).size());
    text.remove_suffix(utf8(all.back()).size());
    return trim(text);
}

bool same_outcome(const Answer& a, const Answer& b) {
    if (a.reply && b.reply) return a.reply->markdown == b.reply->markdown;
    return !a.reply && !b.reply && a.target_name == b.target_name;
}

/// The first arrow, as typed or as a word processor improves it: its offset and length.
std::pair<std::size_t, std::size_t> find_arrow(std::string_view line) {
    std::pair<std::size_t, std::size_t> first{npos, 0};
    for (const std::string_view arrow : {"->", "-->", "–>", "—>", "→", "⟶", "➔", "\uF0E0"})
        first = std::min(first, {find_unescaped(line, arrow), arrow.size()});
    return first;
}

constexpr std::string_view riddle_options = "hint match salt";

class RiddleReader {
  public:
    RiddleReader(Place block, Diagnostics& diagnostics) : diagnostics_(diagnostics) { riddle_.place = block; }

    void read_line(std::string_view line, Place place) {
        line_ = line;
        place_ = place;
        const std::size_t colon = find_unescaped(line, ":");
        const std::string key = colon == npos ? "" : ascii_lower(trim(line.substr(0, colon)));
        const auto [arrow, arrow_size] = find_arrow(line);
        if (among(key, riddle_options))
            read_option(key, trim(line.substr(colon + 1)));
        else if (arrow != npos)
            read_answer(line.substr(0, arrow), trim(line.substr(arrow + arrow_size)));
        else
            error(line, "this line of the riddle is neither an answer nor an option",
                  suggest_among(riddle_options)
                      .hint(key, "write `answer -> section`, `answer -> \"a reply\"` or `hint: text`"));
    }

    Riddle finish() && {
        std::map<std::string, std::pair<const Answer*, Place>> seen;
        for (Answer& answer : riddle_.answers)
            for (Spelling& spelling : std::exchange(answer.spellings, {})) {
                spelling.normal = normalise_answer(spelling.text, riddle_.exact);
                if (spelling.normal.empty()) {
                    error(spelling.place, cat("the answer ", quote(spelling.text), " is empty without its punctuation"),
                          "give it a letter or a digit, or add the line `match: exact`");
                    continue;
                }
                const auto [first, fresh] = seen.try_emplace(spelling.normal, &answer, spelling.place);
                const auto& [other, other_place] = first->second;
                if (fresh || same_outcome(*other, answer))
                    answer.spellings.push_back(std::move(spelling));
                else
                    error(spelling.place,
                          cat("the answer ", quote(spelling.text), " is the same as one that leads elsewhere"),
                          "case, accents, spaces and punctuation do not count, unless the riddle has `match: exact`")
                        .point_to(other_place, "the other is here");
            }
        if (sound_ && std::ranges::all_of(riddle_.answers, [](const Answer& each) { return each.reply.has_value(); }))
            error(riddle_.place, "this riddle has no answer that leads to a section", "add a line `answer -> section`");
        return std::move(riddle_);
    }

  private:
    [[nodiscard]] Place place_of(std::string_view part) const {
        return place_.part(offset_within(line_, part), part.size());
    }

    Diagnostic& error(Place place, std::string message, std::string hint) {
        sound_ = false;
        return diagnostics_.add(Problem::bad_riddle, place, std::move(message), std::move(hint));
    }
    void error(std::string_view part, std::string message, std::string hint) {
        error(place_of(part), std::move(message), std::move(hint));
    }

    void read_option(const std::string& key, std::string_view value) {
        if (value.empty()) {
            error(line_, cat("this ", key, " is empty"), "write it after the colon, or remove the line");
        } else if (key == "hint") {
            riddle_.hints.push_back({std::string(value), place_of(value)});
        } else if (key == "match") {
            if (ascii_lower(value) == "exact")
                riddle_.exact = true;
            else
                error(value, cat("there is no match ", quote(value)), "write `match: exact`, or remove the line");
        } else if (riddle_.salt) {
            error(line_, "this riddle has a salt already", "keep one of the two lines");
        } else {
            riddle_.salt = unescape(value);
            riddle_.salt_place = place_of(value);
        }
    }

    void read_answer(std::string_view spellings, std::string_view outcome) {
        Answer answer{.target_place = place_of(outcome)};
        const auto reply = unquoted(outcome);
        if (reply) answer.reply = Remark{std::string(*reply), place_of(*reply)};
        if (outcome.empty() || reply == "")
            return error(line_, "nothing follows the arrow", "name a section, or give a reply in quotes");
        if (!answer.reply && (outcome.starts_with('"') || outcome.starts_with("“")))
            return error(outcome, "this reply has no closing quotation mark", "a reply stands on one line, in quotes");
        if (!answer.reply) {
            if (outcome.starts_with('[') && outcome.ends_with(']')) outcome = outcome.substr(1, outcome.size() - 2);
            answer.target_name = unescape(outcome.substr(outcome.starts_with('#') ? 1 : 0));
        }
        for (std::size_t bar = 0; bar != npos; spellings.remove_prefix(bar + 1)) {
            bar = find_unescaped(spellings, "|");
            const std::string_view text = trim(spellings.substr(0, bar));
            if (text.empty())
                error(text, "an answer is missing here", "write `answer | other spelling -> section`");
            else
                answer.spellings.push_back({unescape(text), {}, place_of(text)});
        }
        riddle_.answers.push_back(std::move(answer));
    }

    Riddle riddle_;
    Diagnostics& diagnostics_;
    std::string_view line_;
    Place place_;
    bool sound_ = true;
};

} // namespace

Riddle parse_riddle(const Node& block, const Sources& sources, Diagnostics& diagnostics) {
    const std::string& original = block.as<CodeBlock>()->text;
    const std::string text = without_comments(original);
    const Place whole = block.place;
    const std::string_view source = sources.text_at(whole);
    const Place fence = whole.part(0, std::min(source.find('\n'), source.size()));
    if (static_cast<std::size_t>(std::ranges::count_if(text, [](char c) { return c == '\n' || c == '|'; })) >
        limits::riddle_lines)
        refuse_size(fence, cat("this riddle has more than ", limits::riddle_lines, " lines and spellings"),
                    "is its closing ``` missing?");

    RiddleReader reader(fence, diagnostics);
    std::size_t at = fence.length; // the block's lines and the source's go in step
    for (const std::string_view padded : split(text, '\n')) {
        const std::size_t start = std::min(at + 1, source.size());
        at = std::min(source.find('\n', start), source.size());
        const std::string_view line = trim(padded);
        if (line.empty()) continue;
        const auto written = std::string_view(original).substr(offset_within(text, line), line.size());
        const std::size_t indent = source.substr(start, at - start).find(written);
        reader.read_line(line, whole.part(start + (indent == npos ? 0 : indent), line.size()));
    }
    return std::move(reader).finish();
}

} // namespace tabook::draft
