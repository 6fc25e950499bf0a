#include "filter/markdown/losses.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/markdown/bounds.hpp"
#include "filter/markdown/line.hpp"
#include "filter/markdown/pandoc_syntax.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

bool is_fenced(cmark_node* block) {
    int length = 0;
    int offset = 0;
    char mark = 0;
    return cmark_node_get_fenced(block, &length, &offset, &mark) != 0;
}

enum class Use { none, text, other };

/// What cmark has made of each line, by its number.
std::vector<Use> uses_of_lines(const Parse& parse) {
    std::vector<Use> uses(static_cast<std::size_t>(parse.text().line_count()) + 1, Use::none);
    const auto cover = [&](int first, int last, Use use) {
        for (int line = std::max(first, 1); line <= std::min(last, parse.text().line_count()); ++line)
            uses[static_cast<std::size_t>(line)] = use;
    };
    parse.each_node(false, [&](cmark_node* block) {
        const cmark_node_type type = cmark_node_get_type(block);
        const int first = parse.first_line(block);
        const auto lines_of = [](std::string_view text) { return static_cast<int>(std::ranges::count(text, '\n')); };
        if (type == CMARK_NODE_FOOTNOTE_DEFINITION) cover(first, first, Use::other);
        if (type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HEADING)
            cover(first, first + lines_of(trim(view(cmark_node_get_string_content(block)))), Use::text);
        if (type == CMARK_NODE_THEMATIC_BREAK && extended(block) == Extended::no) cover(first, first, Use::text);
        if (is_table(block)) cover(first, cmark_node_get_end_line(block), Use::text);
        if (type == CMARK_NODE_HTML_BLOCK) cover(first, first + lines_of(literal(block)) - 1, Use::other);
        if (type == CMARK_NODE_CODE_BLOCK) {
            const bool fenced = is_fenced(block);
            cover(first, first + lines_of(literal(block)) - (fenced ? 0 : 1), Use::other);
            if (fenced) cover(first, first, Use::text);
        }
    });
    return uses;
}

/// A line that cmark has taken for `[label]: rest`, and left out of the document.
struct Definition {
    std::string_view label;
    std::string_view rest;

    [[nodiscard]] std::string_view head() const { return {label.data() - 1, label.size() + 3}; }
};

std::vector<Definition> definitions_in(const EditedText& text, const std::vector<Use>& uses) {
    std::vector<Definition> definitions;
    for (int number = 1; number <= text.line_count(); ++number) {
        if (uses[static_cast<std::size_t>(number)] != Use::none) continue;
        const Line line(text.line(number));
        if (const auto label = line.defined_label())
            definitions.push_back({*label, trim(line.content.substr(label->size() + 3))});
    }
    return definitions;
}

bool looks_like_address(std::string_view text) {
    const std::string_view word = text.substr(0, text.find(' '));
    const std::size_t dot = word.find('.');
    return word.find_first_of("/#<") != npos || word.starts_with("mailto:") ||
           (dot != npos && dot + 1 < word.size() && is_alpha(word[dot + 1]));
}

void report_definitions(const Parse& parse, const std::vector<Definition>& definitions, Diagnostics& diagnostics) {
    std::map<std::string, std::size_t> mentions;
    std::set<std::string> defined;
    for (const Definition& definition : definitions) mentions[label_key(definition.label)] = 0;
    count_mentions(parse.text().text(), mentions);
    for (cmark_node* note : parse.footnotes())
        defined.insert(
            label_key(Line(parse.text().line(cmark_node_get_start_line(note))).defined_label().value_or("")));

    for (const Definition& definition : definitions) {
        const Place place = parse.text().place_of(definition.head());
        const bool first = defined.insert(label_key(definition.label)).second;
        const bool remark =
            definition.rest.starts_with("# ") || definition.rest.starts_with("<>") || definition.rest == "#";
        if (definition.label.starts_with('^'))
            diagnostics.add(Problem::unused_footnote, place,
                            first ? "nothing refers to this footnote, so it is not shown"
                                  : "an earlier footnote has the same label, so this one is not shown",
                            first ? cat("write [", definition.label, "] where it belongs")
                                  : "give each footnote a label of its own");
        else if (!remark && (!first || mentions[label_key(definition.label)] <= 1)) // `[//]: # (a remark)` is an idiom
            diagnostics.add(Problem::unused_definition, place,
                            first ? "this line defines a link that nothing uses, so it is not shown"
                                  : "an earlier line defines a link with this label, so this one is not shown",
                            "to keep it as text, put a backslash before the colon");
    }
}

bool has_heading(std::string_view text) {
    return contains(text, "\n# ") || contains(text, "\n## ") || contains(text, "\n### ");
}

void report_open_block(cmark_node* block, const EditedText& text, Diagnostics& diagnostics) {
    const std::string tag = verbatim_tag(block);
    if (tag.empty() && (!is_fenced(block) || cmark_node_get_type(cmark_node_parent(block)) != CMARK_NODE_DOCUMENT))
        return;
    const std::string_view inside = literal(block);
    const Line opening(text.line(cmark_node_get_start_line(block)));
    if (!has_heading(cat('\n', inside))) return;
    if (!tag.empty()) {
        if (!contains(ascii_lower(inside), "</" + tag))
            diagnostics.add(Problem::unclosed, text.place_of(opening.content),
                            cat("this <", tag, "> is not closed, and swallows the headings after it"),
                            cat("end it with </", tag, ">"));
        return;
    }
    const auto lines = split(inside, '\n');
    const auto is_fence = [&](std::string_view line) { return Line(line).fence().starts_with(opening.fence()); };
    const bool closed = is_fence(text.line(cmark_node_get_start_line(block) + static_cast<int>(lines.size())));
    if (!closed || std::ranges::any_of(lines, is_fence) || contains(opening.content, "riddle"))
        diagnostics.add(Problem::unclosed, text.place_of(opening.content),
                        "this code fence is not closed, and swallows the headings after it",
                        cat("end the block with a line of ", opening.fence()));
}

} // namespace

void add_heading_names(const Parse& parse, Names& names) {
    parse.each_node(false, [&](cmark_node* block) {
        if (cmark_node_get_type(block) != CMARK_NODE_HEADING) return;
        const std::string_view words = trim(view(cmark_node_get_string_content(block)));
        const std::size_t brace = std::min(words.rfind('{'), words.size());
        names.insert(lower_case(trim(words.substr(0, brace))));
        if (const auto attributes = parse_attributes(words.substr(brace))) names.insert(lower_case(attributes->id));
    });
}

Patches kept_definitions(const Parse& parse, const Names& names) {
    const EditedText& text = parse.text();
    Patches edits;
    for (const Definition& definition : definitions_in(text, uses_of_lines(parse)))
        if (names.contains(lower_case(definition.label)) && !looks_like_address(definition.rest))
            edits.push_back(
                {text.source_offset(text.offset_of(definition.label) + definition.label.size() + 1), 1, "\\:"});
    return edits;
}

Destinations link_destinations(const Parse& parse) {
    Destinations destinations;
    for (const Definition& definition : definitions_in(parse.text(), uses_of_lines(parse)))
        destinations.emplace(label_key(definition.label), definition.rest);
    return destinations;
}

void report_losses(const Parse& parse, Diagnostics& diagnostics) {
    const EditedText& text = parse.text();
    const std::vector<Use> uses = uses_of_lines(parse);
    report_definitions(parse, definitions_in(text, uses), diagnostics);
    parse.each_node(false, [&](cmark_node* block) { report_open_block(block, text, diagnostics); });
    PandocSyntax pandoc(diagnostics);
    for (int number = 1; number <= text.line_count(); ++number) {
        // A line of code or HTML counts as an empty one.
        const std::string_view line =
            text.line(number).substr(0, uses[static_cast<std::size_t>(number)] == Use::text ? npos : 0);
        pandoc.check(Line(line), text.line(number + 1), text.place_of(line));
    }
}

void report_unclosed(std::string_view comment, Place place, Diagnostics& diagnostics) {
    // The --> after a second <!-- was meant for that one.
    if (comment.ends_with("-->") && !contains(comment.substr(1), "<!--")) return;
    diagnostics.add(
        Problem::unclosed, place.part(0, 4),
        cat("this comment is not closed, and swallows the ", has_heading(comment) ? "headings" : "text", " after it"),
        "end it with -->");
}

} // namespace tabook::draft
