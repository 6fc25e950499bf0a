#include "filter/markdown/convert.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/saved.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/draft/attributes.hpp"
#include "filter/draft/tracing.hpp"
#include "filter/markdown/braces.hpp"
#include "filter/markdown/cursor.hpp"
#include "filter/markdown/losses.hpp"
#include "filter/markdown/spelling.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

std::string text_of(const char* text) { return printable(unmarked(view(text))); }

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
    Converter(const Parse& parse, const Quotes& quotes, Budget& budget, Diagnostics& diagnostics)
        : parse_(parse), edited_(parse.text()), text_(edited_.text()), quotes_(quotes), budget_(budget),
          diagnostics_(diagnostics), notes_(parse.footnotes()) {}

    Nodes run() { return blocks(parse_.document()); }

  private:
    [[nodiscard]] Place here() const { return edited_.place(cursor_.at(), cursor_.at() + 1); }
    [[nodiscard]] std::string_view rest_of_line() const {
        return trim(cursor_.rest().substr(0, cursor_.rest().find('\n')));
    }

    /// Puts the cursor on a block's lines, and returns their place.
    Place enter(int first, int last, int column = 1) {
        const std::size_t end = edited_.line_start(std::max(first, last) + 1);
        const std::size_t start =
            std::min(edited_.line_start(first) + static_cast<std::size_t>(std::max(column, 1) - 1),
                     edited_.line_start(first + 1));
        cursor_ = Cursor(text_.substr(0, end), start);
        traced_ = start;
        single_quote_open_ = false;
        return edited_.place(start, start + trim(text_.substr(start, end - start)).size());
    }

    Place enter(cmark_node* node) {
        // The paragraph that a table interrupts has no lines of its own.
        if (cmark_node_get_start_line(node) == 0 && is_table(cmark_node_next(node))) node = cmark_node_next(node);
        const int first = parse_.first_line(node);
        return enter(first, cmark_node_get_end_line(node),
                     first == cmark_node_get_start_line(node) ? cmark_node_get_start_column(node) : 1);
    }

    /// The blocks of a quotation or a list's item.
    Nodes contained(cmark_node* parent, Place place) {
        if (++containers_ > limits::nesting) refuse_nesting(place);
        Nodes nodes = blocks(parent);
        --containers_;
        return nodes;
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
        Nodes nodes = attributed(children(parent, &Converter::add_inline));
        tails_ = std::move(outer);
        return nodes;
    }

    /// Gives links and images the attributes that follow them.
    Nodes attributed(Nodes nodes) {
        Nodes out;
        auto tail = tails_.begin();
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            auto attributes = nodes[i].is_one_of<Link, Image>() ? take_attributes(nodes, i + 1, *tail++) : std::nullopt;
            push_all(out, attributes ? with_attributes(std::move(nodes[i]), std::move(*attributes), diagnostics_)
                                     : only(std::move(nodes[i])));
        }
        return out;
    }

    void add_block(cmark_node* node, Nodes& out) {
        const Place place = enter(node);
        switch (cmark_node_get_type(node)) {
        case CMARK_NODE_PARAGRAPH:
            return out.push_back({Paragraph{cmark_node_get_list_tight(cmark_node_parent(cmark_node_parent(node))) != 0},
                                  inlines(node), place});
        case CMARK_NODE_HEADING: return out.push_back(heading(node));
        case CMARK_NODE_BLOCK_QUOTE: return out.push_back({Quote{}, contained(node, place), place});
        case CMARK_NODE_LIST:
            return out.push_back(
                {List{cmark_node_get_list_type(node) == CMARK_ORDERED_LIST, cmark_node_get_list_start(node)},
                 blocks(node), place});
        case CMARK_NODE_ITEM: {
            Item item;
            if (extended(node) != Extended::no) item.checked = extended(node) == Extended::done_task;
            return out.push_back({item, contained(node, place), place});
        }
        case CMARK_NODE_CODE_BLOCK:
            return out.push_back(
                {CodeBlock{std::string(trim(text_of(cmark_node_get_fence_info(node)))), unmarked(literal(node))},
                 {},
                 place});
        case CMARK_NODE_THEMATIC_BREAK: return add_break(node, out);
        case CMARK_NODE_HTML_BLOCK: return add_html_block(node, place, out);
        default:
            if (is_table(node)) out.push_back({table_of(node), children(node, &Converter::add_row), place});
        }
    }

    void add_break(cmark_node* node, Nodes& out) {
        const std::string_view line = rest_of_line();
        const Place place = edited_.place_of(line);
        if (extended(node) == Extended::no) out.push_back({SceneBreak{}, {}, place});
        if (extended(node) == Extended::page_break) out.push_back({PageBreak{}, {}, place});
        if (extended(node) == Extended::fence)
            out.push_back({read_fence(unmarked(line), parse_.with_rules()).value(), {}, place});
    }

    static void add_html_block(cmark_node* node, Place place, Nodes& out) {
        const std::string html = unmarked(literal(node));
        out.push_back({RawHtml{among(verbatim_tag(node), "script style") ? html : with_numeric_entities(html)},
                       {},
                       place.part(0, std::max<std::size_t>(place.length, html.size()))});
    }

    /// cmark drops the cells that a row has beyond its table's columns.
    void check_cells(std::string_view row, std::size_t columns) {
        for (std::size_t at = 1; at < row.size(); ++at) {
            if (row[at] != '|' || row[at - 1] == '\\') continue;
            --columns;
            if (columns > 0) continue;
            const std::string_view rest = trim(row.substr(at + 1));
            if (rest.find_first_not_of("| \t") != npos)
                diagnostics_.add(Problem::lost_cell, edited_.place_of(rest),
                                 "this row has more cells than its table has columns, so the rest is not shown",
                                 "add a column to the table's first two lines, or write \\| for a bar that is text");
            return;
        }
    }

    void add_row(cmark_node* row, Nodes& out) {
        const bool header = cmark_gfm_extensions_get_table_row_is_header(row) != 0;
        int line = cmark_node_get_start_line(row);
        if (header)
            line = cmark_node_next(row) != nullptr ? cmark_node_get_start_line(cmark_node_next(row)) - 2
                                                   : cmark_node_get_end_line(cmark_node_parent(row)) - 1;
        const Place place = enter(line, line);
        if (!header) {
            const std::string_view whole = edited_.line(line);
            check_cells(whole.substr(std::min(whole.find_first_not_of("> \t"), whole.size())),
                        cmark_gfm_extensions_get_table_columns(cmark_node_parent(row)));
        }
        out.push_back({Row{header}, children(row, &Converter::add_cell), place});
    }

    void add_cell(cmark_node* cell, Nodes& out) {
        const Place place = here();
        out.push_back({Cell{}, only({Paragraph{true}, inlines(cell), place}), place});
    }

    Node heading(cmark_node* node) {
        const std::string_view line = rest_of_line();
        const Place place = edited_.place(cursor_.at(), cursor_.at() + line.size());
        Node made{Heading{cmark_node_get_heading_level(node)}, inlines(node), place};
        take_heading_attributes(made, unmarked(line), diagnostics_);
        return made;
    }

    void add_inline(cmark_node* node, Nodes& out) {
        switch (cmark_node_get_type(node)) {
        case CMARK_NODE_TEXT: return add_text(trace(literal(node)), out);
        case CMARK_NODE_SOFTBREAK: return push(out, {trace_break(), {}, here()});
        case CMARK_NODE_LINEBREAK: return out.push_back({LineBreak{}});
        case CMARK_NODE_CODE:
            out.push_back({Code{unmarked(literal(node))}, {}, here()});
            return cursor_.pass_code_span();
        case CMARK_NODE_HTML_INLINE: {
            const std::size_t start = cursor_.pass(literal(node).substr(0, literal(node).find('\n')));
            if (contains(literal(node), "\n")) cursor_.pass(literal(node).substr(literal(node).rfind('\n') + 1));
            const std::string text = unmarked(literal(node));
            if (extended(node) == Extended::braces)
                return out.push_back(
                    {Braces{text.substr(1, text.size() - 2)}, {}, edited_.place(start + 1, cursor_.at() - 1)});
            return out.push_back({RawHtml{with_numeric_entities(text)}, {}, edited_.place(start, cursor_.at())});
        }
        case CMARK_NODE_EMPH: return out.push_back({Styled{Style::emphasis}, inlines(node)});
        case CMARK_NODE_STRONG: return out.push_back({Styled{Style::strong}, inlines(node)});
        case CMARK_NODE_LINK:
        case CMARK_NODE_IMAGE: return add_link(node, out);
        case CMARK_NODE_FOOTNOTE_REFERENCE: return add_note(node, out);
        default: return out.push_back({Styled{Style::strike}, inlines(node)});
        }
    }

    /// The block in hand, with `traced_` at what follows the last node.
    std::string_view untraced() {
        traced_ = std::max(traced_, cursor_.at());
        return text_.substr(0, cursor_.at() + cursor_.rest().size());
    }

    Text trace(std::string_view text) {
        const std::string_view block = untraced();
        Text made = edited_.in_source(traced(text, block, Place{0}, traced_, Syntax::markdown));
        // Entities can bring in control characters.
        const auto shown = [](std::string_view piece, std::string_view = "") { return printable(unmarked(piece)); };
        return shown(text) == text ? made : made.changed(shown);
    }

    /// A soft break is written as the line's end, with the spaces before it and the indentation after it.
    Text trace_break() {
        const std::string_view block = untraced();
        const std::size_t end = block.find('\n', traced_);
        if (end == npos) return {"\n"};
        const std::size_t from = std::max(block.find_last_not_of(" \t", end - 1) + 1, traced_);
        traced_ = std::min(block.find_first_not_of(" \t>", end + 1), block.size());
        return edited_.in_source({"\n", {{0, 1, Place{0}.part(from, traced_ - from), false}}});
    }

    void add_text(const Text& text, Nodes& out) {
        for (std::size_t from = 0; from < text.text.size();) {
            const std::size_t bracket = std::min(text.text.find_first_of("[]", from), text.text.size());
            push(out, {localise(text.part(from, bracket - from)), {}, here()});
            if (bracket == text.text.size()) break;
            if (cursor_.pass_bracket(text.text[bracket]))
                out.push_back({Bracket{text.text[bracket] == '['}, {}, edited_.place(cursor_.at() - 1, cursor_.at())});
            else
                push(out, {text.part(bracket, 1), {}, here()});
            from = bracket + 1;
        }
    }

    Text localise(Text text) {
        if (quotes_ == english_quotes) return text;
        return text.changed([&](std::string_view mark, std::string_view after) {
            if (!among(mark, "“ ” ‘ ’ \" '") || !cursor_.pass_quote(mark)) return std::string(mark);
            std::size_t ahead = 0;
            const bool in_word = !after.empty() && is_letter(next_code_point(after, ahead));
            const auto index =
                static_cast<std::size_t>(std::ranges::find(english_quotes, mark) - english_quotes.begin());
            const bool apostrophe = mark == "’" && (in_word || !single_quote_open_);
            if (!apostrophe && index >= 2) single_quote_open_ = index == 2;
            return std::string(apostrophe ? mark : quotes_.at(index));
        });
    }

    /// Where the url of a link is written: after its label, or in the definition that it refers to.
    Place address_of(std::string_view link, std::size_t label_end, std::string_view url) {
        std::string_view written = link.substr(std::min(label_end, link.size()));
        if (!written.ends_with(')')) {
            if (!destinations_) destinations_ = link_destinations(parse_);
            if (link.ends_with("][]")) link.remove_suffix(2);
            const std::string_view label = link.substr(link.rfind('[') + 1);
            written = (*destinations_)[label_key(label.substr(0, label.size() - 1))];
        }
        const std::size_t at = url.empty() ? npos : written.find(url);
        return at == npos ? Place{} : edited_.place_of(written.substr(at, url.size()));
    }

    void add_link(cmark_node* node, Nodes& out) {
        const std::string url = text_of(cmark_node_get_url(node));
        const std::string title = text_of(cmark_node_get_title(node));
        const bool image = cmark_node_get_type(node) == CMARK_NODE_IMAGE;
        const std::string_view first =
            cmark_node_first_child(node) != nullptr ? literal(cmark_node_first_child(node)) : "";
        if (!image && !first.empty() && url.ends_with(first) && cursor_.at_autolink(first)) {
            const std::size_t start = cursor_.pass("<");
            cursor_.pass(">");
            tails_.emplace_back();
            return out.push_back(
                {Link{url}, only(draft_text(printable(unmarked(first)), here())), edited_.place(start, cursor_.at())});
        }
        cursor_.pass_bracket('[');
        const std::string_view opener = image ? "![" : "[";
        const std::size_t start = cursor_.at() - std::min(cursor_.at(), opener.size());
        Nodes label = inlines(node);
        cursor_.pass_bracket(']');
        const std::size_t label_end = cursor_.at() - start;
        cursor_.pass_destination();
        const Place place = edited_.place(start, cursor_.at());
        const Place address = address_of(text_.substr(start, cursor_.at() - start), label_end, url);
        tails_.push_back(cursor_.rest());
        if (image && !url.starts_with('#'))
            return out.push_back({Image{.url = url, .title = title, .address = address}, std::move(label), place});
        if (image) push(out, {written_text("!", place.part(0, 1)), {}, place}); // "Run![Go](#cave)"
        out.push_back({Link{.url = url, .title = title, .address = address}, std::move(label), place});
    }

    void add_note(cmark_node* reference, Nodes& out) {
        cursor_.pass_bracket('[');
        const Place place = here();
        cursor_.pass_bracket(']');
        const auto index = static_cast<std::size_t>(parse_integer(literal(reference)).value_or(0)) - 1;
        if (index >= notes_.size() || notes_[index] == nullptr) return; // a note that refers to itself
        cmark_node* definition = std::exchange(notes_[index], nullptr);
        const Cursor outer = cursor_;
        const bool in_single_quotes = single_quote_open_;
        const Place whole = enter(definition);
        if (!used_notes_.insert(index).second) budget_.repeat(sizeof(Node) * (1 + whole.length / 8), whole.part(0, 1));
        out.push_back({Note{}, blocks(definition), place});
        cursor_ = outer;
        traced_ = cursor_.at();
        single_quote_open_ = in_single_quotes;
        notes_[index] = definition;
    }

    const Parse& parse_;
    const EditedText& edited_;
    std::string_view text_;
    const Quotes& quotes_;
    Budget& budget_;
    Diagnostics& diagnostics_;
    std::vector<cmark_node*> notes_;
    std::set<std::size_t> used_notes_;
    std::vector<std::string_view> tails_;      // the source after each link and image of the inlines in hand
    std::optional<Destinations> destinations_; // found when a link first refers to a definition
    Cursor cursor_;
    std::size_t traced_ = 0; // the end of the last text
    std::size_t depth_ = 0;
    std::size_t containers_ = 0;
    bool single_quote_open_ = false;
};

} // namespace

Nodes convert(const Parse& parse, const Quotes& quotes, Budget& budget, Diagnostics& diagnostics) {
    return Converter(parse, quotes, budget, diagnostics).run();
}

} // namespace tabook::draft
