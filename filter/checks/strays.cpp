#include "filter/checks/strays.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/model/turn_phrases.hpp"

#include <algorithm>
#include <array>

namespace tabook {
namespace {

struct Markup {
    std::string_view sign;
    std::string_view message;
    std::string_view hint;
    bool has_spare_space = false; // with which its sign begins
};

constexpr Markup comment{"<!--", "this comment would be published",
                         "a comment must not be indented as code; write \\<!-- if this is text"};
constexpr Markup fence{":::", "this opens no div, so the text after it is in every edition",
                       "give the ::: a line of its own, outside tables and code, with a class or sound {attributes}; "
                       "write \\::: if this is text"};
constexpr Markup riddle{"riddle", "this riddle would be printed with its answers",
                        "put it between a line ```riddle and a line ```, neither of them indented as code"};
constexpr Markup dashed_comment{"<!", "this comment would be published, as it begins with a dash, not with two hyphens",
                                "type <!-- and --> again, with your editor's automatic dashes turned off"};
constexpr Markup comment_end{"-->", "the comment has ended before this -->, so the text between would be published",
                             "a comment ends at its first -->; write -> for an arrow in one"};
constexpr Markup vault_note{"%%", "this note would be published",
                            "put it between <!-- and -->; write \\%% if this is text"};
constexpr Markup edition_class{"{", "these braces are text, so what they follow is in every edition",
                               "put the text in square brackets, with the braces right after: [text]{.only-site}"};
constexpr Markup loose_attributes{" {", "these braces are text, as a space parts them from what they follow",
                                  "remove the space; write \\{ for a plain brace"};
constexpr Markup setting{":", "these settings would be published as text",
                         "front matter must stand at the very top of its file, before any comment or heading"};
constexpr Markup unread_rule{"{", "this looks like a rule, but would only be printed",
                             "a rule needs both its braces, and cannot stand in a heading, a hint or a block of HTML; "
                             "write \\{ for a plain brace"};
constexpr Markup sheetless_rule{
    "{", "this looks like a rule, but the book has no sheet, so it would only be printed",
    "add `sheet:` with its scores and items to the front matter; write \\{ for a plain brace"};
constexpr Markup marker{"", "a marker of tabook's own has been left in this text",
                        "this is a fault in tabook, not in your book; please report it, with the book if you can"};

bool opens_div(std::string_view text) {
    for (std::size_t at = text.find(":::"); at != npos; at = text.find(":::", at + 1)) {
        const std::size_t word = text.find_first_not_of(": ", at);
        const bool apart = at == 0 || is_space(text[at - 1]);
        if (apart && word != npos && (text[word] == '{' || is_alpha(text[word]))) return true;
    }
    return false;
}

bool opens_riddle(std::string_view text) {
    return std::ranges::any_of(std::array{"```riddle", "``` riddle", "~~~riddle", "~~~ riddle", "{.riddle"},
                               [&](std::string_view opening) { return contains(text, opening); });
}

/// What follows the brace at `open`: up to the one that closes it, if that is near.
std::string_view in_braces(std::string_view text, std::size_t open) {
    constexpr std::size_t longest = 80;
    const std::string_view rest = text.substr(open + 1, longest);
    return rest.substr(0, rest.find('}'));
}

bool holds_edition_class(std::string_view text) {
    for (std::size_t open = text.find('{'); open != npos; open = text.find('{', open + 1))
        for (const std::string_view word : split_words(in_braces(text, open)))
            if (is_edition_class(word.substr(word.starts_with('.') ? 1 : 0))) return true;
    return false;
}

/// The space and the braces, where `|` stands for a link, a picture or code. Or nothing.
std::string loose_attributes_in(std::string_view text) {
    for (std::size_t at = text.find("| {"); at != npos; at = text.find("| {", at + 1))
        if (const std::string braces = cat('{', in_braces(text, at + 2), '}'); parse_attributes(braces))
            return ' ' + braces.substr(0, braces.find('='));
    return {};
}

/// Only what prose would hardly have in braces.
bool holds_rule(std::string_view text, bool has_sheet) {
    for (std::size_t open = text.find('{'); open != npos; open = text.find('{', open + 1)) {
        const std::string_view inside = in_braces(text, open);
        const auto words = split_words(inside);
        if (words.empty()) continue;
        const bool verb =
            among(words[0].substr(0, words[0].find(';')), "gain lose pay roll if else may must set let go");
        const bool terse = words.size() <= 2 || inside.find_first_of("0123456789;=<>") != npos ||
                           (open > 0 && contains("]|", text.substr(open - 1, 1)));
        if (verb && (has_sheet || terse)) return true;
    }
    return false;
}

bool holds_settings(std::string_view text) {
    std::size_t found = 0;
    for (const std::string_view line : split(text, '\n'))
        if (const std::string_view key = line.substr(0, line.find(": "));
            key.size() < std::min<std::size_t>(line.size(), 24) && find_setting(key) != nullptr)
            found += among(key, "secret title") ? 2 : 1;
    return found >= 2;
}

bool holds_marker(std::string_view text) {
    const std::size_t at = text.find("\xEF\xB7"); // how U+FDC0 to U+FDFF begin
    return at != npos && text.substr(at, 3) >= "\uFDD0" && text.substr(at, 3) <= "\uFDEF";
}

class StrayFinder {
  public:
    StrayFinder(const Book& book, const Sources& sources, Diagnostics& diagnostics)
        : book_(book), sources_(sources), diagnostics_(diagnostics) {}

    void check(const Passage& passage, Target self) {
        in_matter_ = self.kind == Target::Kind::matter;
        from_ = passage.place;
        check_inlines(passage.title);
        check_blocks(passage.body);
        if (in_matter_) return;
        each_remark(book_.sections[self.index], [&](const Remark& remark) {
            from_ = remark.place;
            check_inlines(remark.inlines);
        });
    }

  private:
    void check_blocks(const Nodes& nodes) {
        for (const Node& node : nodes) {
            if (is_block(node) && node.place.known()) from_ = node.place;
            if (const auto* code = node.as<CodeBlock>(); code != nullptr && is_indented(*code)) check_text(code->text);
            if (node.is_one_of<Paragraph, Heading>()) check_inlines(node.children);
            check_blocks(node.children);
        }
    }

    /// Code in a fence was asked for.
    [[nodiscard]] bool is_indented(const CodeBlock& code) const {
        const std::string_view first = trim(std::string_view(code.text).substr(0, code.text.find('\n')));
        return code.info.empty() && !first.empty() && trim(source()).starts_with(first);
    }

    void check_inlines(const Nodes& inlines) {
        prose_.clear();
        gather(inlines);
        check_text(prose_);
        check_numbers(prose_);
    }

    /// A link, an image or code stands as one sign, which is no part of a phrase.
    void gather(const Nodes& inlines) {
        for (const Node& node : inlines) {
            const auto* code = node.as<Code>();
            if (code != nullptr && code->text.starts_with("riddle ") && contains(code->text, "->")) warn(riddle);
            if (const auto* text = node.as<Text>()) prose_ += text->text;
            if (node.is<LineBreak>()) prose_ += '\n';
            if (node.is_one_of<Link, Image>()) check_text(plain_text(node.children));
            if (node.is_one_of<Link, Image, Code>())
                prose_ += '|';
            else if (!node.is<Note>())
                gather(node.children);
        }
    }

    static bool has_dashed_comment(std::string_view text) { return contains(text, "<!–") || contains(text, "<!—"); }

    void check_text(std::string_view text) {
        if (contains(text, comment.sign)) warn(comment);
        if (opens_div(text)) warn(fence);
        if (opens_riddle(text)) warn(riddle);
        if (has_dashed_comment(text) && has_dashed_comment(source().substr(0, from_.length))) warn(dashed_comment);
        if (contains(text, "–>") && !contains(text, "<!") && contains(source().substr(0, from_.length), comment.sign))
            warn(comment_end);
        if (const std::size_t at = text.find(vault_note.sign); at != npos && (at == 0 || !is_digit(text[at - 1])))
            warn(vault_note);
        if (holds_edition_class(text))
            warn(edition_class);
        else if (const std::string sign = loose_attributes_in(text); !sign.empty())
            warn({sign, loose_attributes.message, loose_attributes.hint, true});
        if (holds_settings(text)) warn(setting);
        if (holds_rule(text, book_.game.has_value())) warn(book_.game ? unread_rule : sheetless_rule);
        if (holds_marker(text)) warn(marker);
    }

    /// The source from the block in hand on; nothing if it came from Pandoc.
    [[nodiscard]] std::string_view source() const {
        constexpr std::size_t reach = 1 << 14;
        return sources_.text_at(from_.part(0, reach));
    }

    /// Unless the author has escaped it.
    void warn(const Markup& markup) {
        std::string_view text = source();
        if (from_.length > markup.sign.size()) text = text.substr(0, from_.length);
        std::size_t at = text.find(markup.sign);
        while (at != npos && at > 0 && text[at - 1] == '\\') at = text.find(markup.sign, at + markup.sign.size());
        const bool escaped = contains(text, "\\") || contains(text, "&lt;") || contains(text, "&#");
        if (at == npos && escaped) return;
        Diagnostic& warning = diagnostics_.add(Problem::near_miss, from_.part(at == npos ? 0 : at, markup.sign.size()),
                                               std::string(markup.message), std::string(markup.hint));
        if (markup.has_spare_space && at != npos && at > 0)
            warning.fix = Fix{"remove the space", {{from_.part(at, 1), ""}}, contains("])", text.substr(at - 1, 1))};
    }

    void check_numbers(std::string_view text) {
        std::size_t searched = 0; // in the source
        for (auto digit = text.begin(); (digit = std::find_if(digit, text.end(), is_digit)) != text.end();) {
            const std::string_view before(text.begin(), digit);
            const std::string_view number(digit, std::find_if_not(digit, text.end(), is_digit));
            digit = number.end();
            const auto turn = turn_before(before);
            const bool year = number.size() > 3 && book_.sections.size() < 1000;
            if (!turn || (!turn->names_section && (year || !ends_number({digit, text.end()})))) continue;
            const std::size_t at = source().find(number, searched);
            searched = at == npos ? searched : at + number.size();
            if (!in_matter_ || !is_sound_in_matter(before.substr(0, turn->start), number))
                warn_of_number(number, at == npos ? from_ : from_.part(at, number.size()));
        }
    }

    [[nodiscard]] const Section* pinned(std::string_view number) const {
        const auto found = std::ranges::find(book_.sections, parse_integer(number).value_or(-1), &Section::pin);
        return number == "0" || found == book_.sections.end() ? nullptr : &*found;
    }

    /// The rules may quote an example, or name a number that no shuffle changes.
    [[nodiscard]] bool is_sound_in_matter(std::string_view before, std::string_view number) const {
        return among(utf8(last_code_point(trim(before))), "\" ' “ ‘ „ ‚ « » ”") || number == "1" ||
               pinned(number) != nullptr;
    }

    void warn_of_number(std::string_view number, Place place) {
        if (pinned(number) != nullptr)
            diagnostics_.add(
                Problem::typed_number, place, cat("this ", number, " is only text, so it is no choice"),
                cat("write [", number, "] to make it a link; `tabook import` does so for a whole manuscript"));
        else
            diagnostics_.add(
                Problem::typed_number, place,
                cat("this ", number, " is only text, so it is no choice, and does not follow the shuffle"),
                "write the section's name in brackets, as in [cave]; put a number that is no section in `backticks`");
    }

    const Book& book_;
    const Sources& sources_;
    Diagnostics& diagnostics_;
    Place from_; // of the block in hand
    std::string prose_;
    bool in_matter_ = false;
};

} // namespace

void check_strays(const Book& book, const Sources& sources, Diagnostics& diagnostics) {
    StrayFinder finder(book, sources, diagnostics);
    each_passage(book, [&](const Passage& passage, Target self) { finder.check(passage, self); });
}

} // namespace tabook
