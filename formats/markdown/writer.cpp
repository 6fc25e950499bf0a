#include "formats/markdown/writer.hpp"

#include "filter/base/comments.hpp"
#include "filter/base/text.hpp"
#include "filter/draft/tree.hpp"
#include "filter/model/address.hpp"
#include "formats/compose/chapter.hpp"

#include <algorithm>
#include <array>

namespace tabook {
namespace {

// A hard break stands as one character until its paragraph is whole, so that it can be trimmed like white space.
constexpr std::string_view hard_break = "\r";
constexpr std::string_view gaps = " \n\r";

/// Puts `first` before the first line, and `others` before the rest.
std::string indent(std::string_view text, std::string_view first, std::string_view others) {
    std::string out;
    for (const std::string_view line : split(text, '\n')) {
        const std::string_view prefix = line.data() == text.data() ? first : others;
        append(out, line.data() == text.data() ? "" : "\n", line.empty() ? trim(prefix) : prefix, line);
    }
    return out;
}

std::string backticks_for(std::string_view code, std::size_t least) {
    std::size_t longest = 0;
    std::size_t run = 0;
    for (const char c : code) {
        run = c == '`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    return std::string(std::max(least, longest + 1), '`');
}

std::string in_quotes(std::string_view text) {
    return cat('"', replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""), '"');
}

std::string attributes_text(const Attributes& attributes) {
    const auto is_word = [](std::string_view word) {
        return !word.empty() && is_alpha(word[0]) && word.find_first_of(" \t\n{}\"'<>=") == npos;
    };
    std::vector<std::string> parts;
    if (!attributes.id.empty()) parts.push_back('#' + attributes.id);
    for (const std::string& name : attributes.classes)
        if (is_word(name)) parts.push_back('.' + name);
    for (const auto& [key, value] : attributes.pairs)
        if (is_word(key) && !key.starts_with("on")) parts.push_back(cat(key, '=', in_quotes(value)));
    return cat('{', join(parts, " "), '}');
}

std::string attributes_if_any(const Attributes& attributes) {
    const std::string text = attributes_text(attributes);
    return text == "{}" ? "" : text;
}

std::string destination(std::string_view url, std::string_view title) {
    return cat('(', replace_all(replace_all(encode_url(url), "(", "%28"), ")", "%29"),
               title.empty() ? "" : ' ' + in_quotes(title), ')');
}

bool is_word_byte(char c) { return is_alnum(c) || static_cast<unsigned char>(c) >= 0x80; }

bool is_comment(const Node& node) { return node.is<Unsafe>() && node.as<Unsafe>()->html.starts_with("<!--"); }

/// Quotation marks and dashes stay as they are, for tabook to make them printer's.
std::string escape_source(std::string_view text) {
    std::string out;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char next = at + 1 < text.size() ? text[at + 1] : ' ';
        const bool within_word = at > 0 && is_word_byte(text[at - 1]) && is_word_byte(next);
        if (contains("\\`*[]<$~^|{}", text.substr(at, 1)) || (text[at] == '_' && !within_word) ||
            (text[at] == '&' && next != ' '))
            out += '\\';
        out += text[at];
    }
    return out;
}

class MarkdownWriter {
  public:
    /// Without `path_of` it writes a source, whose pictures have their addresses.
    explicit MarkdownWriter(AssetPath path_of) : path_of_(std::move(path_of)), source_(!path_of_) {}

    std::string document(const Nodes& nodes) {
        std::string out = blocks(nodes);
        for (std::size_t i = 0; i < notes_.size(); ++i)
            append(out, "\n\n", indent(blocks(*notes_[i]), cat("[^", i + 1, "]: "), "    "));
        return out + '\n';
    }

  private:
    std::string write(const Node& node) {
        return std::visit([&](const auto& kind) { return write(kind, node); }, node.kind);
    }

    std::string inlines(const Nodes& nodes) {
        std::string out;
        char last = 0; // comments are cut out before the rest is read, so they do not count
        std::size_t last_at = 0;
        for (auto node = nodes.begin(), next = node; node != nodes.end(); ++node) {
            if (next <= node) next = std::find_if_not(node + 1, nodes.end(), is_comment);
            touches_word_ = is_word_byte(last) || last == '*' ||
                            (next != nodes.end() && next->is<Text>() && is_word_byte(next->as<Text>()->text[0]));
            const std::string piece = write(*node);
            // "!" or "^" before a bracket would make an image or a note of it, and a bracket after one a reference.
            if (piece.starts_with('[') && last == '!') out.insert(last_at, 1, '\\');
            if (piece.starts_with('(') && last == ']') out += '\\';
            out += piece;
            if (!piece.empty() && !is_comment(*node)) std::tie(last, last_at) = std::pair(out.back(), out.size() - 1);
        }
        return out;
    }

    std::string one_line(const Nodes& nodes) {
        return replace_all(replace_all(inlines(nodes), hard_break, " "), "\n", " ");
    }

    std::string blocks(const Nodes& nodes) {
        std::string out;
        const Node* previous = nullptr;
        const List* list_before = nullptr; // with nothing but comments since
        bool other_marks = false;
        for (const Node& node : nodes) {
            // In a source, other marks keep two lists from becoming one. Pandoc needs an empty div.
            const bool two_lists = list_before != nullptr && node.is<List>();
            if (node.is<List>())
                other_marks_ = other_marks =
                    source_ && two_lists && list_before->ordered == node.as<List>()->ordered && !other_marks;
            const std::string text = write(node);
            if (text.empty()) continue;
            const bool tight = previous != nullptr && previous->is<Paragraph>() && previous->as<Paragraph>()->tight &&
                               node.is<List>() && (!source_ || node.as<List>()->start == 1);
            append(out,
                   previous == nullptr     ? ""
                   : tight                 ? "\n"
                   : two_lists && !source_ ? "\n\n::: {}\n:::\n\n"
                                           : "\n\n",
                   text);
            previous = &node;
            if (node.is<List>() || (list_before != nullptr && !trim(without_comments(text)).empty()))
                list_before = node.as<List>();
        }
        return out;
    }

    /// Riddles and rules are worded, notes stay notes, and lists and tables write their own parts.
    template <OneOf<RiddleBlock, Rule, Foreign, NoteMark, Item, Row, Cell> Kind>
    static std::string write(const Kind& /*kind*/, const Node& node) {
        unexpected_node(node, "the Markdown writer");
    }
    std::string write(const Element& element, const Node& node) {
        if (element.block) return blocks(node.children);
        const std::string attributes = attributes_if_any(attributes_from(element.attributes));
        return attributes.empty() ? inlines(node.children) : cat('[', inlines(node.children), ']', attributes);
    }
    static std::string write(const Unsafe& verbatim, const Node& /*node*/) { return verbatim.html; }
    [[nodiscard]] std::string write(const Text& text, const Node& /*node*/) const {
        return (source_ ? escape_source : escape_markdown)(text.text);
    }
    static std::string write(const Numeral& number, const Node& /*node*/) { return escape_markdown(number.text); }
    static std::string write(const LineBreak& /*kind*/, const Node& /*node*/) { return std::string(hard_break); }
    static std::string write(const SceneBreak& /*kind*/, const Node& /*node*/) { return "* * *"; }
    static std::string write(const PageBreak& kind, const Node& /*node*/) {
        return kind.strength == PageBreak::forced ? "\\newpage" : cat("\\pagebreak[", kind.strength, ']');
    }
    static std::string write(const Anchor& anchor, const Node& /*node*/) {
        return cat("[]{#", anchor.number == 0 ? anchor.name : anchor_id(anchor.number), '}');
    }
    std::string write(const Quote& /*kind*/, const Node& node) { return indent(blocks(node.children), "> ", "> "); }
    std::string write(const Link& link, const Node& node) {
        if (source_ && link.form == Link::Form::bare) return cat('[', link.url.substr(1), ']');
        in_link_ = true;
        const std::string label = inlines(node.children);
        in_link_ = false;
        return cat('[', label, ']',
                   source_ && link.url.starts_with('#') ? cat('(', link.url, ')') : destination(link.url, link.title),
                   attributes_if_any(attributes_from(link.attributes)), std::exchange(held_marks_, {}));
    }

    static std::string write(const Code& code, const Node& /*node*/) {
        const std::string ticks = backticks_for(code.text, 1);
        const std::string_view gap = ticks.size() > 1 ? " " : "";
        return cat(ticks, gap, replace_all(code.text, "\n", " "), gap, ticks);
    }

    static std::string write(const CodeBlock& code, const Node& /*node*/) {
        const std::string ticks = backticks_for(code.text, 3);
        const std::string language = code.info.substr(0, code.info.find_first_of(" `{"));
        return cat(ticks, language, '\n', code.text, code.text.ends_with('\n') ? "" : "\n", ticks);
    }

    std::string write(const Styled& styled, const Node& node) {
        using Marks = std::pair<std::string, std::string>;
        static const std::vector<Marks> marks{{"*", "*"}, {"**", "**"}, {"~~", "~~"},           {"[", "]{.underline}"},
                                              {"^", "^"}, {"~", "~"},   {"[", "]{.smallcaps}"}, {"", ""}};
        constexpr std::array tags{"em", "strong", "del", "u", "sup", "sub"};
        const auto style = static_cast<std::size_t>(styled.style);
        const bool script = styled.style == Style::superscript || styled.style == Style::subscript;
        const bool tagged = source_ && (script || (touches_word_ && style < tags.size()));
        const auto [open, close] =
            tagged ? Marks{cat('<', tags.at(style), '>'), cat("</", tags.at(style), '>')} : marks.at(style);
        const unsigned bit = 1U << style;
        const unsigned outer = std::exchange(styles_, styles_ | bit);
        std::string text = inlines(node.children);
        styles_ = outer;
        const std::size_t first = text.find_first_not_of(gaps);
        if (first == npos || (outer & bit) != 0) return text;
        const std::size_t end = text.find_last_not_of(gaps) + 1;
        std::string core = text.substr(first, end - first);
        if (script) std::ranges::replace_if(core, is_space, ' ');
        return cat(text.substr(0, first), open, script && !tagged ? replace_all(core, " ", "\\ ") : core, close,
                   text.substr(end));
    }

    std::string write(const Image& image, const Node& node) {
        Attributes attributes = attributes_from(image.attributes);
        for (const auto& [key, extent] : {std::pair("width", image.width), std::pair("height", image.height)})
            if (extent.value > 0)
                attributes.pairs.emplace_back(key, extent.percent ? decimal(extent.value) + '%'
                                                                  : decimal(extent.value / 72, 3) + "in");
        for (const auto& pair : placing_attribute(image)) attributes.pairs.push_back(pair);
        return cat("![", one_line(node.children), ']',
                   destination(source_ ? image.url : path_of_(image.asset), image.title),
                   attributes_if_any(attributes));
    }

    std::string write(const Note& /*kind*/, const Node& node) {
        notes_.push_back(&node.children);
        append(held_marks_, "[^", notes_.size(), ']');
        return in_link_ ? "" : std::exchange(held_marks_, {});
    }

    std::string write(const Paragraph& /*kind*/, const Node& node) {
        std::string out;
        std::string text = inlines(node.children);
        text.erase(text.find_last_not_of(gaps) + 1);
        text = replace_all(text, hard_break, "\\\n");
        for (std::string_view line : split(text, '\n')) {
            line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
            if (line.empty()) continue;
            append(out, out.empty() ? "" : "\n");
            // What follows a comment will begin the line.
            while (line.starts_with("<!--")) {
                const std::size_t end = std::min(line.find_first_not_of(' ', end_of_comment(line, 0)), line.size());
                out += std::exchange(line, line.substr(end)).substr(0, end);
            }
            if (line.empty()) continue;
            // Pandoc also begins lists with "a." and "(iv)".
            const std::string_view word = line.substr(0, line.find(' '));
            const std::string_view stem =
                word.substr(word.starts_with('(') ? 1 : 0, word.size() - (word.starts_with('(') ? 2 : 1));
            const bool counts = (stem.size() == 1 && is_alpha(stem[0])) ||
                                stem.find_first_not_of("0123456789") == npos ||
                                stem.find_first_not_of("ivxlcdmIVXLCDM") == npos;
            const std::size_t sign = contains("-+=:%#>", line.substr(0, 1)) ? 0
                                     : counts && (word.ends_with('.') || word.ends_with(')')) && !stem.empty()
                                         ? word.size() - 1
                                         : npos;
            append(out, line.substr(0, sign), sign == npos ? "" : cat('\\', line.substr(sign)));
        }
        return out;
    }

    std::string write(const Heading& heading, const Node& node) {
        const std::string attributes = attributes_if_any(heading.attributes);
        return cat(std::string(static_cast<std::size_t>(heading.level), '#'), ' ', one_line(node.children),
                   attributes.empty() ? "" : ' ' + attributes);
    }

    std::string write(const Div& div, const Node& node) {
        if (const std::string* rule = find_value(div.attributes.pairs, draft::rule_key); source_ && rule != nullptr)
            return cat("::: {", *rule, "}\n", blocks(node.children), "\n:::");
        Attributes attributes = div.attributes;
        if (!node.children.empty()) attributes.id.clear(); // it has an Anchor if it needs one
        return cat("::: ", attributes_text(attributes), '\n', blocks(node.children), "\n:::");
    }

    std::string write(const List& list, const Node& node) {
        std::string out;
        long long number = list.start;
        const bool other_marks = other_marks_;
        for (const Node& item : node.children) {
            std::string marker = list.ordered ? cat(number++, other_marks ? ") " : ". ") : other_marks ? "+ " : "- ";
            const std::string others(marker.size(), ' ');
            if (const auto checked = item.as<Item>()->checked) marker += *checked ? "[x] " : "[ ] ";
            const bool tight =
                item.children.empty() || (item.children[0].is<Paragraph>() && item.children[0].as<Paragraph>()->tight);
            append(out, out.empty() ? "" : tight ? "\n" : "\n\n", indent(blocks(item.children), marker, others));
        }
        return out;
    }

    std::string write(const Table& table, const Node& node) {
        constexpr std::array rules{"---|", ":--|", ":-:|", "--:|"};
        std::string rule = "|";
        for (const Align align : table.columns) rule += rules.at(static_cast<std::size_t>(align));
        std::vector<std::string> lines;
        if (!node.children[0].as<Row>()->header)
            lines.push_back('|' + replace_all(std::string(table.columns.size(), '|'), "|", "  |"));
        for (const Node& row : node.children) {
            std::string& line = lines.emplace_back("|");
            for (const Node& cell : row.children)
                append(line, ' ', one_line(cell_texts_.emplace_back(as_inlines(cell.children))), ' ',
                       std::string(cell.as<Cell>()->columns, '|'));
        }
        lines.insert(lines.begin() + 1, rule);
        return join(lines, "\n");
    }

    AssetPath path_of_;
    bool source_;
    bool touches_word_ = false; // the node in hand, so that emphasis could not begin or end there
    std::vector<const Nodes*> notes_;
    std::deque<Nodes> cell_texts_; // notes may point into them
    std::string held_marks_;       // Pandoc loses a note in a link's label, so its mark follows the link
    bool in_link_ = false;
    bool other_marks_ = false; // for the list in hand
    unsigned styles_ = 0;
};

} // namespace

std::string escape_markdown(std::string_view text) {
    std::string out;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const bool doubled =
            (c == '-' || c == '.') && at > 0 && text[at - 1] == c; // would become a dash or an ellipsis
        if (doubled || contains("\\`*_[]<>#$~^|@&{}\"'", {&c, 1})) out += '\\';
        out += c;
    }
    return out;
}

std::string pandoc_markdown(const Nodes& blocks, const AssetPath& path_of) {
    return MarkdownWriter(path_of).document(blocks);
}

std::string source_markdown(const Nodes& blocks) { return MarkdownWriter({}).document(blocks); }

} // namespace tabook
