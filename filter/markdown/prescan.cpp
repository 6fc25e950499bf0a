#include "filter/markdown/prescan.hpp"

#include "filter/base/comments.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/markdown/bounds.hpp"
#include "filter/markdown/line.hpp"
#include "filter/markdown/pandoc_syntax.hpp"

#include <algorithm>

namespace tabook {
namespace {

bool has_heading(std::string_view text) {
    return contains(text, "\n# ") || contains(text, "\n## ") || contains(text, "\n### ");
}

/// The div that a `:::` line opens or closes; nothing if the line is only text.
std::optional<Fence> read_fence(std::string_view content) {
    if (!content.starts_with(":::")) return std::nullopt;
    const std::size_t first = content.find_first_not_of(':');
    if (first == npos) return Fence{};
    const std::string_view words = trim(content.substr(first, content.find_last_not_of(':') + 1 - first));
    if (words.starts_with('{')) {
        auto attributes = parse_attributes(words);
        return attributes ? std::optional(Fence{std::move(attributes)}) : std::nullopt;
    }
    const auto classes = split_words(words);
    return Fence{Attributes{.classes = {classes.begin(), classes.end()}}};
}

bool looks_like_address(std::string_view text) {
    const std::string_view word = text.substr(0, text.find(' '));
    const std::size_t dot = word.find('.');
    return word.find_first_of("/#<") != npos || word.starts_with("mailto:") ||
           (dot != npos && dot + 1 < word.size() && is_alpha(word[dot + 1]));
}

class Prescanner {
  public:
    Prescanner(const Sources& sources, Place body, const Names& names, Budget& budget, Diagnostics& diagnostics)
        : source_(sources[body.file].text()), at_(body.offset), copied_(body.offset), names_(names), bounds_(budget),
          pandoc_(diagnostics), diagnostics_(diagnostics) {
        out_.file = body.file;
        out_.shifts.emplace_back(0, at_);
        out_.text.reserve(body.length);
    }

    Prepared run() && {
        while (at_ < source_.size()) {
            const Line line = line_at(at_);
            at_ = std::max(scan(line), end_of(line.text)) + 1;
        }
        replace(source_.substr(source_.size()), "");
        return std::move(out_);
    }

  private:
    [[nodiscard]] Line line_at(std::size_t at) const { return Line(source_.substr(at, source_.find('\n', at) - at)); }
    [[nodiscard]] std::size_t start_of(std::string_view part) const {
        return static_cast<std::size_t>(part.data() - source_.data());
    }
    [[nodiscard]] std::size_t end_of(std::string_view part) const { return start_of(part) + part.size(); }
    [[nodiscard]] Place place_of(std::string_view part) const {
        return Place{out_.file}.part(start_of(part), part.size());
    }

    /// Replacements come in source order.
    void replace(std::string_view part, std::string_view with) {
        if (start_of(part) < copied_) return;
        append(out_.text, source_.substr(copied_, start_of(part) - copied_), with);
        copied_ = end_of(part);
        out_.shifts.emplace_back(out_.text.size(), copied_);
    }

    void mark(std::string_view part, Nodes meaning) {
        replace(part, cat(marker_opening, out_.marked.size(), "?>"));
        out_.marked.push_back(std::move(meaning));
        in_paragraph_ = false;
    }

    /// Deals with a line, and perhaps more. Returns where that ends, if it is past the line's own end.
    std::size_t scan(const Line& line) {
        const bool code =
            !in_paragraph_ && !in_html_ && (line.lead >= list_indent_ + 4 || (line.markers > 0 && line.indent >= 4));
        bounds_.count(line, place_of(line.text));
        const std::string_view after = source_.substr(std::min(end_of(line.text) + 1, source_.size()), 2);
        if (!code && !in_html_) pandoc_.check(line, after.substr(0, after.find('\n')), place_of(line.text));
        if (line.content.empty()) {
            if (line.markers == 0 && contains(line.text, no_break_space)) replace(line.text, "");
            in_paragraph_ = in_html_ = false;
            return 0;
        }
        if (code) return 0;
        if (line.item || (line.lead < list_indent_ && !in_paragraph_))
            list_indent_ = line.item ? line.start() : line.lead;

        auto fence = read_fence(line.content);
        const bool page_break = among(line.content, "\\newpage \\pagebreak \\clearpage");
        // cmark would take everything up to the next blank line for more HTML.
        if (in_html_ && (fence || page_break || line.is_heading() || !line.fence().empty() ||
                         (lone_tag_ && !line.content.starts_with('<')))) {
            replace(line.text.substr(0, 0), line.quoted ? ">\n" : "\n");
            in_html_ = false;
        }
        mend_spaces(line);
        if (!line.fence().empty()) return skip_code(line);
        if (page_break) {
            mark(line.content, only({PageBreak{}, {}, place_of(line.content)}));
            return 0;
        }
        if (const std::size_t end = note_html(line)) return end;
        if (!in_paragraph_ || line.content.starts_with("[^")) note_definition(line);
        return fence ? mark_fence(line) : remove_comments(line);
    }

    /// A word processor's no-break space after a marker would keep it from being one.
    void mend_spaces(const Line& line) {
        const std::size_t end = line.start() + (line.is_heading() ? line.content.find_first_not_of('#') + 2 : 0);
        const std::string_view head = line.text.substr(0, end);
        for (std::size_t at = head.find(no_break_space); at != npos; at = head.find(no_break_space, at + 1))
            replace(head.substr(at, no_break_space.size()), " ");
    }

    std::size_t mark_fence(const Line& line) {
        const std::string_view words = trim(line.content.substr(0, line.content.find("<!--")));
        mark(words, only({read_fence(words).value_or(Fence{}), {}, place_of(words)}));
        return remove_comments(line);
    }

    std::size_t skip_code(const Line& opening) {
        const std::string_view fence = opening.fence();
        bool heading = false;
        bool reopened = false;
        bool closed = false;
        std::size_t end = end_of(opening.text);
        while (!closed && end + 1 < source_.size()) {
            const Line line = line_at(end + 1);
            const bool outside = line.lead < list_indent_ && !line.content.empty() && !opening.quoted;
            if (outside || (opening.quoted && !line.quoted)) break;
            const bool fenced = line.fence().starts_with(fence) && line.indent < opening.start() + 4 && !line.item &&
                                line.quoted == opening.quoted;
            closed = fenced && line.content == line.fence();
            reopened = reopened || (fenced && !closed);
            heading = heading || (line.is_heading() && line.start() == 0);
            end = end_of(line.text);
            if (closed && contains(line.text, no_break_space))
                replace(source_.substr(end_of(line.content), end - end_of(line.content)), "");
        }
        if (heading && (!closed || reopened || contains(opening.content, "riddle")))
            diagnostics_.add(Problem::unclosed, place_of(opening.content),
                             "this code fence is not closed, and swallows the headings after it",
                             cat("end the block with a line of ", fence));
        in_paragraph_ = false;
        return end;
    }

    /// Returns the end of an element whose text is not Markdown, or 0.
    std::size_t note_html(const Line& line) {
        const std::string tag = line.tag();
        lone_tag_ = among(tag, "br img hr") && line.content.find('>') == line.content.size() - 1;
        if (tag.empty()) return 0;
        if (!among(tag, "script style pre") || line.content.starts_with("</")) {
            in_html_ = in_html_ || line.content.ends_with('>') ||
                       among(tag, "p div center table ul ol blockquote details figure dl hr");
            return 0;
        }
        std::size_t end = end_of(line.text);
        bool closed = contains(ascii_lower(line.text), "</" + tag);
        while (!closed && end + 1 < source_.size()) {
            const std::string_view text = source_.substr(end + 1, source_.find('\n', end + 1) - end - 1);
            closed = contains(ascii_lower(text), "</" + tag);
            end = end_of(text);
        }
        if (!closed && has_heading(source_.substr(end_of(line.text))))
            diagnostics_.add(Problem::unclosed, place_of(line.content),
                             cat("this <", tag, "> is not closed, and swallows the headings after it"),
                             cat("end it with </", tag, ">"));
        in_paragraph_ = false;
        return end;
    }

    void note_definition(const Line& line) {
        defining_ = false;
        const auto label = line.defined_label();
        if (!label || in_html_) return;
        const std::string_view rest = trim(line.content.substr(label->size() + 3));
        const Definition definition{lower_case(*label), out_.text.size() + start_of(line.text) - copied_,
                                    place_of(line.content.substr(0, label->size() + 3)), rest.size(),
                                    rest.starts_with("# ") || rest.starts_with("<>") || rest == "#"};
        if (label->starts_with('^')) {
            out_.footnotes.push_back(definition);
            list_indent_ = 4;
        } else if (names_.contains(definition.label) && !looks_like_address(rest)) {
            replace(line.content.substr(label->size() + 2, 1), "\\:"); // a link to a section, then a colon
        } else if (const std::size_t gap = rest.find(' ');
                   gap == npos || rest.starts_with('<') || contains("\"'(", trim(rest.substr(gap)).substr(0, 1))) {
            out_.links.push_back(definition);
            // Its address and title may be on the lines that follow.
            std::size_t end = end_of(line.text);
            while (end + 1 < source_.size() && !line_at(end + 1).content.empty() && !line_at(end + 1).defined_label())
                end = end_of(line_at(end + 1).text);
            out_.links.back().size = end - at_;
            defining_ = true;
        }
    }

    std::string_view read_comment(std::size_t open) {
        const std::size_t close = source_.find("-->", open + 2);
        const std::string_view comment = source_.substr(open, close == npos ? npos : close + 3 - open);
        const bool swallows = has_heading(comment) && (close == npos || comment.find("<!--", 4) != npos);
        if (swallows || close == npos)
            diagnostics_.add(
                Problem::unclosed, place_of(comment.substr(0, 4)),
                cat("this comment is not closed, and swallows the ", swallows ? "headings" : "text", " after it"),
                "end it with -->");
        out_.comments.push_back(place_of(comment));
        return comment;
    }

    /// cmark misses comments that hold `--` or a blank line, and reads no Markdown beside one; so none reaches it.
    std::size_t remove_comments(const Line& line) {
        in_paragraph_ = !line.is_heading() && !in_html_ && !std::exchange(defining_, false) &&
                        !line.content.starts_with(":::") && line.content.find_first_not_of("-=*_ ") != npos;
        std::string_view rest = line.text.substr(line.start());
        bool alone = true;
        for (std::size_t at = find_comment(rest); at != npos; at = find_comment(rest)) {
            const std::size_t open = start_of(rest) + at;
            const std::size_t close = end_of(read_comment(open));
            const std::string_view before = rest.substr(0, at);
            alone = alone && trim(before).empty();
            rest = close <= end_of(rest) ? rest.substr(close - start_of(rest))
                                         : source_.substr(close, source_.find('\n', close) - close);
            const std::size_t spaces = std::min(rest.find_first_not_of(" \t"), rest.size());
            const bool last = spaces == rest.size();
            // The spaces on both sides must not add up to a hard break, or to indentation.
            const std::size_t from = last ? start_of(before) + before.find_last_not_of(" \t") + 1 : open;
            if (last || alone || before.ends_with(' ')) rest.remove_prefix(spaces);
            const std::string_view gone = source_.substr(from, start_of(rest) - from);
            if (alone && last && !in_html_)
                mark(gone, {});
            else
                replace(gone, "");
        }
        if (const std::string_view tail =
                rest.substr(std::min(rest.size(), static_cast<std::size_t>(trim(rest).end() - rest.begin())));
            contains(tail, no_break_space))
            replace(tail, "");
        return end_of(rest);
    }

    std::string_view source_;
    std::size_t at_;
    std::size_t copied_;
    const Names& names_;
    Bounds bounds_;
    PandocSyntax pandoc_;
    Diagnostics& diagnostics_;
    Prepared out_;
    std::size_t list_indent_ = 0;
    bool in_paragraph_ = false;
    bool in_html_ = false;
    bool lone_tag_ = false; // the last line was one tag such as <br>
    bool defining_ = false;
};

} // namespace

Place Prepared::place(std::size_t from, std::size_t to) const {
    const auto original = [&](std::size_t offset) {
        const auto shift = std::prev(std::ranges::upper_bound(shifts, std::pair(offset, npos)));
        return shift->second + offset - shift->first;
    };
    const std::size_t start = original(from);
    return Place{file}.part(start, to > from ? std::max(original(to - 1) + 1, start) - start : 0);
}

Names guess_names(const Sources& sources) {
    Names names;
    for (const Source& source : sources) {
        if (!contains(source.text(), "]:")) continue;
        for (const Source& any : sources)
            for (const std::string_view text : split(any.text(), '\n')) {
                if (!text.starts_with('#')) continue;
                const std::string_view words = trim(text.substr(std::min(text.find_first_not_of('#'), text.size())));
                const std::size_t brace = std::min(words.rfind('{'), words.size());
                names.insert(lower_case(trim(words.substr(0, brace))));
                if (const auto attributes = parse_attributes(words.substr(brace)))
                    names.insert(lower_case(attributes->id));
            }
        break;
    }
    return names;
}

Prepared prescan(const Sources& sources, Place body, const Names& names, Budget& budget, Diagnostics& diagnostics) {
    count_markup(sources[body.file].text().substr(body.offset), body, budget);
    Prepared prepared = Prescanner(sources, body, names, budget, diagnostics).run();
    check_definitions(prepared, budget, diagnostics);
    return prepared;
}

} // namespace tabook
