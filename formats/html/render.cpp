#include "formats/html/render.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/model/address.hpp"
#include "filter/model/graph.hpp"
#include "filter/model/harmless.hpp"
#include "filter/model/placing.hpp"
#include "formats/bytes/digest.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace tabook {
namespace {

std::string css_length(const Extent& extent) { return decimal(extent.value) + (extent.percent ? "%" : "pt"); }

Pairs html_attributes(const Attributes& attributes) {
    Pairs pairs = attributes.pairs;
    pairs.emplace(pairs.begin(), "class", join(attributes.classes, " "));
    return harmless_attributes(pairs);
}

/// Our attributes and the author's, whose classes and styles are added to ours.
Pairs merged(Pairs ours, const Pairs& authors) {
    for (const auto& [key, value] : authors) {
        const auto own = std::ranges::find(ours, key, &Pairs::value_type::first);
        if (own == ours.end())
            ours.emplace_back(key, value);
        else
            append(own->second, own->second.empty() ? "" : key == "style" ? ";" : " ", value);
    }
    return ours;
}

/// In characters. A script that has no spaces may be divided anywhere, so it has no long words.
std::size_t longest_word_in(const Node& cell) {
    constexpr char32_t first_unspaced = 0x2E80;
    const std::string text = plain_text(cell.children);
    std::size_t longest = 0;
    for (const std::string_view word : split_words(text)) {
        const std::u32string letters = code_points(word);
        if (!letters.empty() && letters.back() < first_unspaced) longest = std::max(longest, letters.size());
    }
    return longest;
}

/// Such as an address. It is divided, lest it take the room of the other columns.
bool has_long_word(const Node& cell) { return longest_word_in(cell) > 24; }

/// Whether a table's longest words, side by side, are more than a phone has room for.
bool is_wide(const Node& table) {
    constexpr std::size_t room = 30; // characters
    std::vector<std::size_t> longest;
    for (const Node& row : table.children) {
        longest.resize(std::max(longest.size(), row.children.size()));
        for (std::size_t column = 0; column < row.children.size(); ++column) {
            const Node& cell = row.children[column];
            longest[column] = std::max(longest[column], has_long_word(cell) ? 4 : longest_word_in(cell));
        }
    }
    return std::accumulate(longest.begin(), longest.end(), 2 * longest.size()) > room;
}

class HtmlWriter {
  public:
    HtmlWriter(const Job& job, const HtmlStyle& style, Target chapter)
        : job_(job), style_(style), chapter_(chapter), id_(id_of(chapter, job.numbers)) {}

    const Node* opening = nullptr; // the paragraph with a drop cap

    std::string render(const Nodes& nodes) {
        write(nodes);
        return std::exchange(out_, {});
    }

    std::string render_notes(const std::vector<Nodes>& notes) {
        for (std::size_t i = 0; i < notes.size(); ++i) {
            append(out_, "<aside class=\"note\" id=\"", id_, "-note-", i + 1,
                   style_.epub ? "\" epub:type=\"footnote" : "",
                   "\" role=\"doc-footnote\"><a class=\"note-number\" role=\"doc-backlink\" href=\"#", id_, "-ref-",
                   i + 1, "\">", i + 1, "</a>\n");
            write(notes[i]);
            out_ += "</aside>\n";
        }
        return std::exchange(out_, {});
    }

  private:
    void write(const Nodes& nodes) {
        for (const Node& node : nodes) std::visit([&](const auto& kind) { write(kind, node); }, node.kind);
        // A picture must not hang into what follows its section, or its box.
        if (std::ranges::any_of(nodes, is_wrapped_figure)) out_ += "<div class=\"wrap-end\"></div>\n";
    }

    void open(std::string_view tag, const Pairs& attributes = {}) {
        append(out_, '<', tag);
        for (const auto& [key, value] : attributes)
            if (!value.empty() || key == "alt") append(out_, ' ', key, "=\"", escape_html(value), '"');
    }

    void element(std::string_view tag, const Node& node, const Pairs& attributes = {}) {
        open(tag, attributes);
        out_ += '>';
        const bool outer = std::exchange(bare_, among(tag, "li td th summary"));
        write(node.children);
        bare_ = outer;
        append(out_, "</", tag, is_block(node) ? ">\n" : ">");
    }

    /// Notes have become marks and rules words, only the filter has foreign nodes, and a table writes its own rows.
    template <OneOf<Note, Rule, Foreign, Row, Cell> Kind> static void write(const Kind& /*kind*/, const Node& node) {
        unexpected_node(node, "the HTML writer");
    }
    void write(const Text& text, const Node& /*node*/) { out_ += escape_html(text.text); }
    void write(const Numeral& number, const Node& /*node*/) {
        const bool marked = job_.book.settings.look.figures == "old-style" && !in_link_;
        append(out_, marked ? "<span class=\"numeral\">" : "", escape_html(number.text), marked ? "</span>" : "");
    }
    void write(const Unsafe& unsafe, const Node& /*node*/) { out_ += unsafe.html; }
    void write(const Code& code, const Node& /*node*/) { append(out_, "<code>", escape_html(code.text), "</code>"); }
    void write(const LineBreak& /*kind*/, const Node& /*node*/) { out_ += "<br />\n"; }
    void write(const SceneBreak& /*kind*/, const Node& /*node*/) { out_ += "<hr />\n"; }
    void write(const PageBreak& /*kind*/, const Node& /*node*/) { out_ += "<div class=\"page-break\"></div>\n"; }
    void write(const RiddleBlock& block, const Node& /*node*/) { out_ += style_.riddle(chapter_.index, block.index); }
    void write(const Quote& /*kind*/, const Node& node) { element("blockquote", node); }
    void write(const Element& kind, const Node& node) { element(kind.tag, node, kind.attributes); }

    // Empty, because e-readers turn a link to a short piece of text into a pop-up.
    void write(const Anchor& anchor, const Node& /*node*/) {
        append(out_, "<span id=\"", anchor_id(anchor.number), "\"></span>");
    }

    void write(const Styled& styled, const Node& node) {
        constexpr std::array tags{"em", "strong", "del", "u", "sup", "sub", "span", "small"};
        element(tags.at(static_cast<std::size_t>(styled.style)), node,
                {{"class", styled.style == Style::small_caps ? "smallcaps" : ""}});
    }

    void write(const Link& link, const Node& node) {
        const bool outside = link.target.kind == Target::Kind::outside;
        in_link_ = true;
        element("a", node,
                merged({{"class", link.form == Link::Form::ordinary ? "" : "choice"},
                        {"href", outside ? encode_url(link.url) : style_.href(link.target)},
                        {"title", link.title}},
                       link.attributes));
        in_link_ = false;
        for (const int number : std::exchange(held_marks_, {})) write(NoteMark{number}, node);
    }

    void write(const NoteMark& mark, const Node& /*node*/) {
        if (in_link_) return held_marks_.push_back(mark.number); // a link cannot hold another
        append(out_, "<sup><a id=\"", id_, "-ref-", mark.number, "\" href=\"#", id_, "-note-", mark.number,
               style_.epub ? "\" epub:type=\"noteref" : "", "\" role=\"doc-noteref\">", mark.number, "</a></sup>");
    }

    /// What the author asks, or none.
    [[nodiscard]] Extent width_of(const Image& image) const {
        const ImageInfo& info = job_.book.assets[image.asset].image.value();
        const double height = image.height.percent ? 0 : image.height.value;
        return image.width.value > 0 ? image.width : Extent{height * info.width / info.height};
    }

    /// A wrapped figure has its picture's width, so that its caption keeps to that.
    [[nodiscard]] Pairs figure_attributes(const Image& image) const {
        if (image.placing == Image::Placing::in_turn) return {};
        if (image.placing == Image::Placing::across) return {{"class", "span-page"}};
        const Extent width = width_of(image);
        const std::string name = image.placing == Image::Placing::left ? "wrap-left" : "wrap-right";
        if (width.value > 0) return {{"class", name + " sized"}, {"style", "width:" + css_length(width)}};
        return {{"class", name},
                {"style", cat("width:", decimal(job_.book.assets[image.asset].image->width, 0), "px")}};
    }

    void write(const Image& image, const Node& node) {
        const ImageInfo& info = job_.book.assets[image.asset].image.value();
        Extent width = width_of(image);
        if (image.placing != Image::Placing::in_turn && image.placing != Image::Placing::across && width.percent)
            width.value = 100; // of its figure
        open("img", merged({{"src", style_.image(image.asset)},
                            {"alt", plain_text(node.children)},
                            {"title", image.title},
                            {"width", decimal(info.width, 0)},
                            {"height", decimal(info.height, 0)},
                            {"style", width.value > 0 ? "width:" + css_length(width) : ""}},
                           image.attributes));
        out_ += " />";
    }

    void write(const Paragraph& paragraph, const Node& node) {
        if (const Node* image = figure_of(node)) {
            open("figure", figure_attributes(*image->as<Image>()));
            out_ += '>';
            write(node.children);
            if (image->as<Image>()->captioned && !image->children.empty())
                element("figcaption", *image, {{"aria-hidden", "true"}});
            out_ += "</figure>\n";
        } else if (paragraph.tight && bare_) {
            write(node.children);
        } else {
            element("p", node, {{"class", &node == opening ? "opening" : ""}});
        }
    }

    void write(const Heading& heading, const Node& node) {
        const int level =
            std::clamp(heading.level - job_.book.heading_level + style_.top_heading, style_.top_heading + 1, 6);
        element(cat('h', level), node, html_attributes(heading.attributes));
    }

    void write(const List& list, const Node& node) {
        const bool choices = !list.ordered && std::ranges::all_of(node.children, holds_choice);
        element(
            list.ordered ? "ol" : "ul", node,
            {{"class", choices ? "choices" : ""}, {"start", list.ordered && list.start != 1 ? cat(list.start) : ""}});
    }

    void write(const Item& item, const Node& node) {
        if (!item.checked) return element("li", node);
        // A character, not a form control: it prints, and e-readers show it.
        Node task = node;
        Nodes& start =
            !task.children.empty() && task.children[0].is<Paragraph>() ? task.children[0].children : task.children;
        start.insert(start.begin(), {Element{"span", {{"class", "box"}}}, only_text(*item.checked ? "☑ " : "☐ ")});
        element("li", task, {{"class", "task"}});
    }

    void write(const CodeBlock& code, const Node& /*node*/) {
        const auto words = split_words(code.info);
        out_ += "<pre>";
        open("code", {{"class", words.empty() ? "" : cat("language-", words[0])}});
        append(out_, '>', escape_html(code.text), "</code></pre>\n");
    }

    void write(const Div& div, const Node& node) { element("div", node, html_attributes(div.attributes)); }

    void write(const Table& table, const Node& node) {
        append(out_, "<div class=\"table", is_wide(node) ? " wide" : "", table.form.value_or(false) ? " form" : "",
               "\"><table>\n");
        std::string_view group;
        for (const Node& row : node.children) {
            const std::string_view wanted = row.as<Row>()->header ? "thead" : "tbody";
            if (wanted != group) append(out_, group.empty() ? "" : cat("</", group, '>'), '<', wanted, ">\n");
            group = wanted;
            open("tr", {{"style",
                         table.row_height > 0 && group == "tbody" ? "height:" + css_length({table.row_height}) : ""}});
            out_ += ">\n";
            std::size_t column = 0;
            for (const Node& cell : row.children) {
                write_cell(cell, group == "thead", column < table.columns.size() ? table.columns[column] : Align::none,
                           row.children.size());
                column += cell.as<Cell>()->columns;
            }
            out_ += "</tr>\n";
        }
        append(out_, "</", group, "></table></div>\n");
    }

    void write_cell(const Node& node, bool header, Align align, std::size_t cells) {
        constexpr std::array classes{"", "left", "center", "right"};
        const Cell& cell = *node.as<Cell>();
        // A header cell with nothing in it heads nothing.
        const bool heads = (header || cell.heading) && !plain_text(node.children).empty();
        const bool divided = has_long_word(node);
        element(heads ? "th" : "td", node,
                {{"class", std::string(trim(cat(classes.at(static_cast<std::size_t>(align)), divided ? " long" : "")))},
                 {"style", divided ? cat("width:", 100 / cells, '%') : ""},
                 {"colspan", cell.columns > 1 ? cat(cell.columns) : ""},
                 {"rowspan", cell.rows > 1 ? cat(cell.rows) : ""}});
    }

    const Job& job_;
    const HtmlStyle& style_;
    Target chapter_;
    std::string id_;
    std::string out_;
    std::vector<int> held_marks_;
    bool in_link_ = false;
    bool bare_ = false; // whether text may stand here without a paragraph
};

} // namespace

Values chapter_values(Chapter chapter, const Job& job, const HtmlStyle& style) {
    const std::vector<Nodes> notes = take_notes(chapter);
    HtmlWriter writer(job, style, chapter.self);
    if (job.book.settings.look.drop_caps && chapter.is_section() && !chapter.body.empty() &&
        !initial_of(chapter.body[0].children).empty())
        writer.opening = chapter.body.data();
    return {{"id", id_of(chapter.self, job.numbers)},
            {"section", chapter.is_section()},
            {"classes", join(chapter.classes, " ")},
            {"ending", chapter.is_section() && is_ending(job.book, job.book.sections[chapter.self.index])},
            {"number", std::move(chapter.label)},
            {"heading", writer.render(chapter.title)},
            {"marks", writer.render(chapter.marks)},
            {"body", writer.render(chapter.body)},
            {"notes", writer.render_notes(notes)}};
}

std::string html_of(const Nodes& nodes, Target chapter, const Job& job, const HtmlStyle& style) {
    return HtmlWriter(job, style, chapter).render(nodes);
}

std::string data_url(const Asset& asset) {
    return cat("data:", media_type_for(asset.extension), ";base64,", base64(asset.bytes));
}

} // namespace tabook
