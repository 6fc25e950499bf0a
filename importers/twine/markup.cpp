// A passage's text and its markup: that part of `PassageReader`.
#include "filter/base/text.hpp"
#include "filter/html/elements.hpp"
#include "importers/twine/passage.hpp"

#include <algorithm>

namespace tabook {
namespace {

using Marker = Draft::Marker;
constexpr std::size_t longest_element = 40'000;

/// The other formats are Markdown.
bool keeps_line_ends(StoryFormat format) { return format == StoryFormat::harlowe || format == StoryFormat::sugarcube; }

std::string attribute_in(std::string_view tag, std::string_view name) {
    const std::size_t at = tag.find(cat(' ', name, '='));
    if (at == npos) return {};
    const std::string_view value = tag.substr(at + name.size() + 2);
    const bool quoted = value.starts_with('"') || value.starts_with('\'');
    return std::string(
        trim(quoted ? value.substr(1, value.find(value[0], 1) - 1) : value.substr(0, value.find_first_of(" >"))));
}

/// What follows each such tag, up to the next.
std::vector<std::string_view> parts_after(std::string_view html, std::string_view names) {
    std::vector<std::string_view> parts;
    for (std::size_t at = 0; (at = html.find('<', at)) != npos; ++at) {
        if (!among(ascii_lower(html.substr(at + 1, html.find_first_of(" >", at) - at - 1)), names)) continue;
        if (!parts.empty()) parts.back().remove_suffix(std::min(html.size() - at, parts.back().size()));
        parts.push_back(html.substr(std::min(html.find('>', at), html.size() - 1) + 1));
    }
    return parts;
}

Node cell_of(Nodes inlines) { return {Cell{}, only({Paragraph{true}, std::move(inlines)})}; }

std::string without_entities(std::string_view html) {
    std::string text(html);
    for (const auto& [name, sign] : Pairs{{"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}})
        text = replace_all(text, name, sign);
    return text;
}

} // namespace

Nodes PassageReader::read_section(StoryContext& story, const TwinePassage& passage) {
    for (std::size_t rules_wanted = 0;;) {
        const std::size_t extras = story.extras.size();
        SectionContext section{story, passage, rules_wanted};
        const bool nobr = among("nobr", passage.tags);
        Draft draft(keeps_line_ends(story.story.format) && !nobr);
        PassageReader reader(section, draft);
        reader.setting_.collapsing = nobr ? 1 : 0;
        if (const auto seen = story.ledger.visits.find(passage.name); seen != story.ledger.visits.end())
            reader.add_rule("gain " + seen->second);
        reader.read_passage(passage.text);
        if (rules_wanted == 0 && section.last_late_rule > 0) {
            rules_wanted = section.last_late_rule;
            story.extras.resize(extras);
            continue;
        }
        if (!section.untranslated.empty())
            story.diagnostics.add(
                Problem::import_macro, passage.place,
                cat(quote(passage.name), " has ", join(section.untranslated, ", ")),
                "each is kept as a comment, with the text and links of every branch; rewrite it as rules or choices");
        Nodes blocks = std::move(draft).blocks();
        if (!section.foot.empty()) blocks.push_back({List{}, std::move(section.foot)});
        return blocks;
    }
}

void PassageReader::read_passage(std::string_view text) {
    format_ == StoryFormat::chapbook ? read_chapbook(text) : read(text);
}

void PassageReader::read(std::string_view text) {
    for (rest_ = text; !rest_.empty();)
        if (!(line_start_ && (take_marker() || take_table())) && !take_link() && !take_macro() && !take_aside() &&
            !take_tag() && !take_emphasis() && !take_hook())
            take_character();
}

void PassageReader::read_within(std::string_view text, Draft& draft, const std::function<void(Setting&)>& change,
                                bool whole_passage) {
    constexpr std::size_t deepest = 20;
    if (setting_.depth > deepest || story_.budget <= text.size()) return lose(text, "nests or includes too much");
    story_.budget -= text.size() + 1;
    PassageReader inner(section_, draft);
    inner.setting_ = setting_;
    ++inner.setting_.depth;
    if (change) change(inner.setting_);
    inner.line_start_ = !inner.setting_.in_label && draft.at_line_start();
    whole_passage ? inner.read_passage(text) : inner.read(text);
}

void PassageReader::read_unsure(std::string_view text) {
    read_within(text, draft_, [](Setting& setting) { setting.sure = false; });
}

Nodes PassageReader::inlines_in(std::string_view text, bool label) {
    Draft draft(false);
    read_within(trim(text), draft, [&](Setting& setting) { setting.in_label = label; });
    return as_inlines(std::move(draft).blocks());
}

bool PassageReader::breaks_lines() const { return keeps_line_ends(format_); }

/// What begins here with `open`, up to and with its `close`; or nothing.
std::string_view PassageReader::span(std::string_view open, std::string_view close, std::size_t most) const {
    const std::size_t end = rest_.starts_with(open) ? rest_.substr(0, most).find(close, open.size()) : npos;
    return end == npos ? std::string_view{} : rest_.substr(0, end + close.size());
}

bool PassageReader::take(std::size_t size) {
    if (size == 0) return false;
    previous_ = rest_[size - 1];
    rest_.remove_prefix(size);
    line_start_ = false;
    return true;
}

void PassageReader::lose(std::string_view source, const std::string& what) {
    draft_.add(comment_node(source));
    story_.diagnostics.add(Problem::import_loss, section_.passage.place, cat(quote(section_.passage.name), " ", what),
                           "it is kept as a comment");
}

bool PassageReader::take_marker() {
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    const std::string_view text = trim(line);
    if (text.empty() || setting_.collapsing > 0 || !draft_.at_line_start()) return false;
    const std::size_t run = std::min(text.find_first_not_of(text[0]), text.size());
    const auto begin = [&](Marker marker, std::size_t size) {
        draft_.set_marker(marker, static_cast<int>(run));
        return take(static_cast<std::size_t>(text.data() - line.data()) + size);
    };
    // Harlowe's arrows align what follows, and its bars set it in columns.
    if (harlowe_ && text.size() > 2 && contains(text, "=") && text.find_first_not_of("=<>|") == npos &&
        text.find_first_not_of('=') != npos)
        return take(line.size());
    if (run >= 3 && run == text.size() && contains("-*_", text.substr(0, 1))) {
        draft_.add_block({SceneBreak{}});
        return take(line.size());
    }
    const bool spaced = text.substr(run).starts_with(' ');
    if (text[0] == (wiki_ ? '!' : '#') && run <= 6 && (spaced || breaks_lines())) return begin(Marker::heading, run);
    const std::size_t digits = text.find_first_not_of("0123456789");
    const bool numbered = digits != 0 && digits != npos && text.substr(digits).starts_with(". ");
    if (numbered && !wiki_ && (!harlowe_ || text.starts_with("0."))) return begin(Marker::number, digits + 2);
    if (text[0] == '>' && !harlowe_ && (spaced || !wiki_))
        return begin(contains("[{", trim(text.substr(run)).substr(0, 1)) ? Marker::bullet : Marker::quote, run);
    const std::string_view bullets = wiki_ ? "*#" : harlowe_ ? "*" : "*-";
    return spaced && contains(bullets, text.substr(0, 1)) &&
           begin(text[0] == '#' ? Marker::number : Marker::bullet, run);
}

/// `|!Item|!Cost|`
bool PassageReader::take_table() {
    const std::size_t before = rest_.size();
    Nodes rows;
    while (!harlowe_) {
        const std::string_view line = trim(rest_.substr(0, rest_.find('\n')));
        if (line.size() <= 2 || !line.starts_with('|') || !line.ends_with('|')) break;
        if (line.find_first_not_of("|-: ") != npos) {
            rows.push_back({Row{}});
            for (const std::string_view cell : split_code(line, "|"))
                rows.back().children.push_back(cell_of(inlines_in(cell.substr(cell.starts_with('!') ? 1 : 0), false)));
        }
        rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size() - 1) + 1);
    }
    if (!rows.empty()) draft_.add_block(table_of(rows));
    return rest_.size() < before;
}

/// Comments, verbatim text, and styles that a book has no use for.
bool PassageReader::take_aside() {
    using Marks = std::pair<std::string_view, std::string_view>;
    const auto inside = [](std::string_view whole, Marks marks) {
        return whole.substr(marks.first.size(), whole.size() - marks.first.size() - marks.second.size());
    };
    for (const Marks& marks : {Marks{"<!--", "-->"}, {"/*", "*/"}, {"/%", "%/"}})
        if (const std::string_view comment =
                wiki_ || marks.first[0] == '<' ? span(marks.first, marks.second, longest_element) : "";
            !comment.empty()) {
            draft_.add(comment_node(inside(comment, marks)));
            return take(comment.size());
        }
    for (const Marks& marks :
         {Marks{"\"\"\"", "\"\"\""}, {"<nowiki>", "</nowiki>"}, {"{{{", "}}}"}, {"``", "``"}, {"`", "`"}})
        if (const std::string_view whole = wiki_ != (marks.first[0] == '`') ? span(marks.first, marks.second) : "";
            !whole.empty()) {
            const std::string text(inside(whole, marks));
            draft_.add(marks.first[0] == '{' || !breaks_lines() ? Node{Code{text}} : text_node(text));
            return take(whole.size());
        }
    if (!wiki_ || !rest_.starts_with("@@")) return false;
    const std::string_view styles =
        std::exchange(in_style_, !in_style_) ? "" : rest_.substr(2, rest_.substr(2, 200).find_first_of("@\n[<"));
    return take(2 + (contains(styles, ":") || styles.starts_with('.') || styles.starts_with('#')
                         ? styles.substr(0, 200).rfind(';') + 1
                         : 0));
}

/// Those that are read whole.
bool PassageReader::take_element(std::string_view tag, const std::string& name) {
    std::string target = attribute_in(tag, "data-passage");
    if (target.empty() && name == "a") target = attribute_in(tag, "href");
    if (!among(name, "script style pre table svg") && (target.empty() || setting_.in_label)) return false;
    const std::string_view whole = span(tag, cat("</", name, '>'), tag.size() + longest_element);
    if (whole.empty()) return false;
    const std::string_view content = whole.substr(tag.size(), whole.size() - tag.size() - name.size() - 3);
    if (name == "table") {
        Nodes rows;
        for (const std::string_view row : parts_after(content, "tr")) {
            rows.push_back({Row{}});
            for (const std::string_view cell : parts_after(row, "td th"))
                rows.back().children.push_back(cell_of(inlines_in(cell, false)));
        }
        if (rows.empty()) return false;
        draft_.add_block(table_of(std::move(rows)));
    }
    if (name == "pre")
        draft_.add_block({CodeBlock{"", without_entities(content.substr(content.starts_with('\n') ? 1 : 0))}});
    if (name == "svg") lose(whole, "has a drawing, which must be saved as a file of its own");
    if (name == "script") story_.ledger.give_up(content);
    if (!target.empty()) add_link(content, target, tag);
    return take(whole.size());
}

bool PassageReader::take_tag() {
    const std::string_view tag = span("<", ">", rest_.starts_with("<img") ? npos : 2000);
    if (tag.starts_with("<?xml")) return take(tag.size());
    if (tag.size() < 3 || !is_alpha(tag[tag[1] == '/' ? 2 : 1])) return false;
    const std::size_t start = tag[1] == '/' ? 2 : 1;
    const std::string name = ascii_lower(tag.substr(start, tag.find_first_of(" \n/>", start) - start));
    if (start == 1 && take_element(tag, name)) return true;
    static const std::map<std::string_view, Style> styles{
        {"i", Style::emphasis},    {"em", Style::emphasis},   {"b", Style::strong},
        {"strong", Style::strong}, {"u", Style::underline},   {"s", Style::strike},
        {"del", Style::strike},    {"sub", Style::subscript}, {"sup", Style::superscript}};
    const bool heading = among(name, "h1 h2 h3 h4 h5 h6");
    if (name == "img")
        add_image(tag, attribute_in(tag, "src"), attribute_in(tag, "alt"));
    else if (name == "br" || name == "li")
        start == 1 ? draft_.end_line(true) : void();
    else if (styles.contains(name))
        draft_.emphasis =
            start == 1 ? draft_.emphasis | bit_of(styles.at(name)) : draft_.emphasis & ~bit_of(styles.at(name));
    else if (heading || among(name, "p div center blockquote ul ol hr section"))
        draft_.end_paragraph();
    else if (!draft::is_known_tag(name) && name != "html")
        draft_.add(comment_node(tag));
    if (start == 1 && (heading || name == "li")) draft_.set_marker(heading ? Marker::heading : Marker::bullet, 1);
    return take(tag.size());
}

bool PassageReader::take_emphasis() {
    using enum Style;
    using Marks = std::vector<std::pair<std::string_view, Style>>;
    static const Marks harlowe{{"''", strong}, {"//", emphasis}, {"^^", superscript},
                               {"~~", strike}, {"**", strong},   {"*", emphasis}};
    static const Marks wiki{{"''", strong},    {"//", emphasis}, {"^^", superscript},
                            {"__", underline}, {"==", strike},   {"~~", subscript}};
    static const Marks chapbook{{"**", strong}, {"__", strong}, {"*", emphasis}, {"_", emphasis}, {"~~", small_caps}};
    static const Marks markdown{{"**", strong}, {"__", strong}, {"*", emphasis}, {"_", emphasis}, {"~~", strike}};
    const Marks& marks = harlowe_ ? harlowe : wiki_ ? wiki : format_ == StoryFormat::chapbook ? chapbook : markdown;
    for (const auto& [mark, style] : marks) {
        if (!rest_.starts_with(mark)) continue;
        const std::string_view whole = span(mark, mark);
        const bool tight = mark.size() == 2 && mark[0] != '*' ? true
                                                              : whole.size() > 2 && !is_space(whole[mark.size()]) &&
                                                                    !is_space(whole[whole.size() - mark.size() - 1]);
        const bool opens =
            whole.size() > 2 * mark.size() && tight && !(mark[0] == '_' && !wiki_ && is_alnum(previous_));
        if ((open_ & bit_of(style)) == 0 && !opens) continue;
        open_ ^= bit_of(style);
        draft_.emphasis ^= bit_of(style);
        return take(mark.size());
    }
    return false;
}

/// Harlowe's hooks and braces only group text.
bool PassageReader::take_hook() {
    if (!harlowe_ || setting_.in_label) return false;
    const auto tag = [&](std::string_view open, std::string_view close) {
        const std::string_view name = span(open, close, 40);
        return name.find_first_of(" \n") == npos ? name.size() : 0;
    };
    if (take(std::max({tag("|", ">["), tag("|", ")["), tag("]<", "|"), tag("](", "|")}))) return true;
    if (rest_[0] == '{' || (rest_[0] == '}' && setting_.collapsing > 0))
        setting_.collapsing += rest_[0] == '{' ? 1 : -1;
    return take(contains("[]{}", rest_.substr(0, 1)) ? 1 : 0);
}

void PassageReader::take_character() {
    const char c = rest_[0];
    const char next = rest_.size() > 1 ? rest_[1] : '\n';
    if (breaks_lines() && ((c == '\\' && next == '\n') || (c == '\n' && next == '\\')))
        return static_cast<void>(take(std::min<std::size_t>(2, rest_.size())));
    if (!breaks_lines() && rest_.starts_with("  \n")) {
        draft_.end_line(true);
        line_start_ = take(3);
        return;
    }
    const bool escapes =
        (wiki_ && c == '$' && next == '$') || (!breaks_lines() && c == '\\' && contains("\\*_[]{}", {&next, 1}));
    const std::string_view entity = span("&", ";", 9);
    const bool is_entity = entity.size() > 3 && !contains(entity, " ");
    // The slashes of an address are no emphasis, and an entity is one character.
    const std::size_t size = rest_.starts_with("://") ? std::min(rest_.find_first_of(" \n)]<"), rest_.size()) : 1;
    if (c == '\n' && setting_.collapsing == 0)
        draft_.end_line();
    else if (is_entity)
        draft_.add({Unsafe{std::string(entity)}});
    else
        draft_.add_text(rest_.substr(escapes ? 1 : 0, size));
    take(is_entity ? entity.size() : escapes ? 2 : size);
    line_start_ = c == '\n';
}

} // namespace tabook
