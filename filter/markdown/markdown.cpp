#include "filter/markdown/markdown.hpp"

#include "filter/base/decode.hpp"
#include "filter/base/handle.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/markdown/bounds.hpp"
#include "filter/markdown/braces.hpp"
#include "filter/markdown/cursor.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <algorithm>

namespace tabook {
namespace {

using Document = Handle<cmark_node, cmark_node_free>;

Document parse(std::string_view text) {
    cmark_gfm_core_extensions_ensure_registered();
    const Handle<cmark_parser, cmark_parser_free> parser(cmark_parser_new(CMARK_OPT_SMART | CMARK_OPT_FOOTNOTES));
    for (const char* name : {"table", "strikethrough", "tasklist"})
        cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
    cmark_parser_feed(parser.get(), text.data(), text.size());
    return Document(cmark_parser_finish(parser.get()));
}

std::string_view view(const char* text) { return text == nullptr ? "" : text; }
std::string_view literal(cmark_node* node) { return view(cmark_node_get_literal(node)); }
std::string_view type_name(cmark_node* node) { return node == nullptr ? "" : view(cmark_node_get_type_string(node)); }

Table table_of(cmark_node* node) {
    Table table;
    const std::uint8_t* marks = cmark_gfm_extensions_get_table_alignments(node);
    for (const std::uint8_t mark : std::span(marks, cmark_gfm_extensions_get_table_columns(node)))
        table.columns.push_back(mark == 'l'   ? Align::left
                                : mark == 'c' ? Align::centre
                                : mark == 'r' ? Align::right
                                              : Align::none);
    return table;
}

class Converter {
  public:
    Converter(const Prepared& prepared, const Quotes& quotes, Budget& budget, Diagnostics& diagnostics)
        : prepared_(prepared), text_(prepared.text), quotes_(quotes), local_quotes_(quotes != english_quotes),
          budget_(budget), diagnostics_(diagnostics) {
        for (std::size_t at = text_.find('\n'); at != npos; at = text_.find('\n', at + 1))
            line_starts_.push_back(at + 1);
    }

    Nodes run() {
        const Document document = parse(text_);
        std::set<std::size_t> used;
        for (cmark_node* node = cmark_node_first_child(document.get()); node != nullptr; node = cmark_node_next(node))
            if (cmark_node_get_type(node) == CMARK_NODE_FOOTNOTE_DEFINITION) {
                notes_.push_back(node);
                used.insert(line_start(cmark_node_get_start_line(node)));
            }
        std::set<std::string_view> labels;
        for (const Definition& note : prepared_.footnotes)
            if (const bool first = labels.insert(note.label).second; !used.contains(note.line_offset))
                diagnostics_.add(Problem::unused_footnote, note.place,
                                 first ? "nothing refers to this footnote, so it is not shown"
                                       : "an earlier footnote has the same label, so this one is not shown",
                                 first ? cat("write [", note.label, "] where it belongs")
                                       : "give each footnote a label of its own");
        return blocks(document.get());
    }

  private:
    [[nodiscard]] std::size_t line_start(int line) const {
        const auto index = static_cast<std::size_t>(std::max(line, 1) - 1);
        return index < line_starts_.size() ? line_starts_[index] : text_.size();
    }

    [[nodiscard]] Place here() const { return prepared_.place(cursor_.at(), cursor_.at() + 1); }

    /// Puts the cursor on a block's lines, and returns their place.
    Place enter(int first, int last, int column = 1) {
        const std::size_t end = line_start(std::max(first, last) + 1);
        std::size_t start =
            std::min(line_start(first) + static_cast<std::size_t>(std::max(column, 1) - 1), line_start(first + 1));
        // Link definitions are taken off the top of a paragraph, but it keeps their first line.
        while (first < last &&
               std::ranges::binary_search(prepared_.links, line_start(first), {}, &Definition::line_offset))
            start = line_start(++first);
        cursor_ = Cursor(text_.substr(0, end), start);
        single_quote_open_ = false;
        return prepared_.place(start, start + trim(text_.substr(start, end - start)).size());
    }

    Place enter(cmark_node* node) {
        // The paragraph that a table interrupts has no lines of its own.
        if (cmark_node_get_start_line(node) == 0 && type_name(cmark_node_next(node)) == "table")
            node = cmark_node_next(node);
        return enter(cmark_node_get_start_line(node), cmark_node_get_end_line(node), cmark_node_get_start_column(node));
    }

    template <class Add> Nodes children(cmark_node* parent, Add add) {
        if (++depth_ > 2 * limits::nesting + 8) refuse_nesting(here()); // a list and its item are one level
        Nodes nodes;
        for (cmark_node* node = cmark_node_first_child(parent); node != nullptr; node = cmark_node_next(node))
            (this->*add)(node, nodes);
        --depth_;
        return nodes;
    }

    Nodes blocks(cmark_node* parent) { return children(parent, &Converter::add_block); }

    Nodes inlines(cmark_node* parent) {
        std::vector<std::string_view> outer = std::exchange(tails_, {});
        Nodes nodes = children(parent, &Converter::add_inline);
        auto tail = tails_.begin();
        for (std::size_t i = 0; i < nodes.size(); ++i)
            if (nodes[i].is<Link>() || nodes[i].is<Image>())
                if (const auto attributes = take_attributes(nodes, i + 1, *tail++); attributes && nodes[i].is<Image>())
                    size_image(*nodes[i].as<Image>(), *attributes, nodes[i].place, diagnostics_);
        tails_ = std::move(outer);
        return nodes;
    }

    void add_block(cmark_node* node, Nodes& out) {
        const Place place = enter(node);
        switch (cmark_node_get_type(node)) {
        case CMARK_NODE_PARAGRAPH:
            return out.push_back({Paragraph{cmark_node_get_list_tight(cmark_node_parent(cmark_node_parent(node))) != 0},
                                  inlines(node), place});
        case CMARK_NODE_HEADING: return out.push_back(heading(node));
        case CMARK_NODE_BLOCK_QUOTE: return out.push_back({Quote{}, blocks(node), place});
        case CMARK_NODE_LIST:
            return out.push_back(
                {List{cmark_node_get_list_type(node) == CMARK_ORDERED_LIST, cmark_node_get_list_start(node)},
                 blocks(node), place});
        case CMARK_NODE_ITEM: {
            Item item;
            if (type_name(node) == "tasklist") item.checked = cmark_gfm_extensions_get_tasklist_item_checked(node);
            return out.push_back({item, blocks(node), place});
        }
        case CMARK_NODE_CODE_BLOCK:
            return out.push_back(
                {CodeBlock{printable(trim(view(cmark_node_get_fence_info(node)))), std::string(literal(node))},
                 {},
                 place});
        case CMARK_NODE_THEMATIC_BREAK: return out.push_back({Rule{}, {}, place});
        case CMARK_NODE_HTML_BLOCK: return add_html_block(literal(node), place, out);
        default:
            if (type_name(node) == "table") out.push_back({table_of(node), children(node, &Converter::add_row), place});
        }
    }

    void add_html_block(std::string_view html, Place place, Nodes& out) {
        const std::string_view marker = trim(html);
        if (!marker.starts_with(marker_opening))
            return out.push_back(
                {RawHtml{std::string(html)}, {}, place.part(0, std::max<std::size_t>(place.length, html.size()))});
        const auto index =
            parse_integer(marker.substr(marker_opening.size(), marker.find("?>") - marker_opening.size()));
        push_all(out, prepared_.marked.at(static_cast<std::size_t>(index.value_or(0))));
    }

    void add_row(cmark_node* row, Nodes& out) {
        const bool header = cmark_gfm_extensions_get_table_row_is_header(row) != 0;
        int line = cmark_node_get_start_line(row);
        if (header)
            line = cmark_node_next(row) != nullptr ? cmark_node_get_start_line(cmark_node_next(row)) - 2
                                                   : cmark_node_get_end_line(cmark_node_parent(row)) - 1;
        const Place place = enter(line, line);
        out.push_back({Row{header}, children(row, &Converter::add_cell), place});
    }

    void add_cell(cmark_node* cell, Nodes& out) {
        const Place place = here();
        out.push_back({Cell{}, only({Paragraph{true}, inlines(cell), place}), place});
    }

    Node heading(cmark_node* node) {
        const std::string_view line = trim(cursor_.rest().substr(0, cursor_.rest().find('\n')));
        const Place place = prepared_.place(cursor_.at(), cursor_.at() + line.size());
        Node made{Heading{cmark_node_get_heading_level(node)}, inlines(node), place};
        take_heading_attributes(made, line, diagnostics_);
        return made;
    }

    void add_inline(cmark_node* node, Nodes& out) {
        switch (cmark_node_get_type(node)) {
        case CMARK_NODE_TEXT: return add_text(literal(node), out);
        case CMARK_NODE_SOFTBREAK: return push(out, text_node("\n", here()));
        case CMARK_NODE_LINEBREAK: return out.push_back({LineBreak{}});
        case CMARK_NODE_CODE:
            out.push_back({Code{std::string(literal(node))}, {}, here()});
            return cursor_.pass_code_span();
        case CMARK_NODE_HTML_INLINE: {
            const std::size_t start = cursor_.pass(literal(node).substr(0, literal(node).find('\n')));
            if (contains(literal(node), "\n")) cursor_.pass(literal(node).substr(literal(node).rfind('\n') + 1));
            return out.push_back({RawHtml{std::string(literal(node))}, {}, prepared_.place(start, cursor_.at())});
        }
        case CMARK_NODE_EMPH: return out.push_back({Styled{Style::emphasis}, inlines(node)});
        case CMARK_NODE_STRONG: return out.push_back({Styled{Style::strong}, inlines(node)});
        case CMARK_NODE_LINK:
        case CMARK_NODE_IMAGE: return add_link(node, out);
        case CMARK_NODE_FOOTNOTE_REFERENCE: return add_note(node, out);
        default: return out.push_back({Styled{Style::strike}, inlines(node)});
        }
    }

    void add_text(std::string_view text, Nodes& out) {
        while (!text.empty()) {
            const std::size_t bracket = std::min(text.find('['), text.substr(0, text.find('[')).find(']'));
            // Entities can bring in control characters.
            push(out, text_node(localise(printable(text.substr(0, bracket))), here()));
            if (bracket == npos) break;
            if (cursor_.pass_bracket(text[bracket]))
                out.push_back({Bracket{text[bracket] == '['}, {}, prepared_.place(cursor_.at() - 1, cursor_.at())});
            else
                push(out, text_node(std::string(1, text[bracket]), here()));
            text.remove_prefix(bracket + 1);
        }
    }

    std::string localise(std::string text) {
        if (!local_quotes_) return text;
        std::string out;
        for (std::size_t at = 0; at < text.size();) {
            std::string mark = utf8(next_code_point(text, at));
            if (among(mark, "“ ” ‘ ’ \" '") && cursor_.pass_quote(mark)) {
                std::size_t ahead = at;
                const bool in_word = at < text.size() && is_letter(next_code_point(text, ahead));
                const auto index =
                    static_cast<std::size_t>(std::ranges::find(english_quotes, mark) - english_quotes.begin());
                const bool apostrophe = mark == "’" && (in_word || !single_quote_open_);
                if (!apostrophe && index >= 2) single_quote_open_ = index == 2;
                if (!apostrophe) mark = quotes_.at(index);
            }
            out += mark;
        }
        return out;
    }

    void add_link(cmark_node* node, Nodes& out) {
        const std::string url = printable(view(cmark_node_get_url(node)));
        const std::string title = printable(view(cmark_node_get_title(node)));
        const bool image = cmark_node_get_type(node) == CMARK_NODE_IMAGE;
        const std::string_view first =
            cmark_node_first_child(node) != nullptr ? literal(cmark_node_first_child(node)) : "";
        if (!image && !first.empty() && url.ends_with(first) && cursor_.at_autolink(first)) {
            const std::size_t start = cursor_.pass("<");
            cursor_.pass(">");
            tails_.emplace_back();
            return out.push_back(
                {Link{url}, only(text_node(printable(first), here())), prepared_.place(start, cursor_.at())});
        }
        cursor_.pass_bracket('[');
        const std::size_t start = std::max<std::size_t>(cursor_.at(), 2) - (image ? 2 : cursor_.at() < 2 ? 2 : 1);
        Nodes label = inlines(node);
        cursor_.pass_destination();
        const Place place = prepared_.place(start, cursor_.at());
        tails_.push_back(cursor_.rest());
        if (image && !url.starts_with('#')) return out.push_back({Image{url, title}, std::move(label), place});
        if (image) push(out, text_node("!", place)); // "Run![Go](#cave)"
        out.push_back({Link{url, title}, std::move(label), place});
    }

    void add_note(cmark_node* reference, Nodes& out) {
        cursor_.pass_bracket('[');
        const Place place = here();
        cursor_.pass_bracket(']');
        const auto index = static_cast<std::size_t>(parse_integer(literal(reference)).value_or(0)) - 1;
        if (index >= notes_.size() || notes_[index] == nullptr) return; // a note that refers to itself
        cmark_node* definition = std::exchange(notes_[index], nullptr);
        const Cursor outer = cursor_;
        const Place whole = enter(definition);
        if (!used_notes_.insert(index).second) budget_.repeat(sizeof(Node) * (1 + whole.length / 8), whole.part(0, 1));
        out.push_back({Note{}, blocks(definition), place});
        cursor_ = outer;
        notes_[index] = definition;
    }

    const Prepared& prepared_;
    std::string_view text_;
    const Quotes& quotes_;
    bool local_quotes_;
    Budget& budget_;
    Diagnostics& diagnostics_;
    std::vector<std::size_t> line_starts_{0};
    std::vector<cmark_node*> notes_;
    std::set<std::size_t> used_notes_;
    std::vector<std::string_view> tails_; // the source after each link and image of the inlines in hand
    Cursor cursor_;
    std::size_t depth_ = 0;
    bool single_quote_open_ = false;
};

} // namespace

Nodes parse_markdown(const Prepared& prepared, const Quotes& quotes, Budget& budget, Diagnostics& diagnostics) {
    return Converter(prepared, quotes, budget, diagnostics).run();
}

} // namespace tabook
