// Web pages as paragraphs: `read_web_pages` of web.hpp.
#include "filter/base/text.hpp"
#include "filter/html/elements.hpp"
#include "filter/model/address.hpp"
#include "importers/typed/reading/flat.hpp"
#include "importers/typed/reading/formula.hpp"
#include "importers/typed/web/html_looks.hpp"
#include "importers/typed/web/web.hpp"
#include "importers/typed/web/web_notes.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr std::string_view unseen_tags = "title meta link base style rp col colgroup param source track wbr basefont";
/// Beside those that a source may hold too.
constexpr std::string_view plain_tags =
    "head noscript label button select optgroup textarea picture map acronym bdo rb rtc "
    "data output blink marquee frameset o:p sdfield";
constexpr std::string_view embedding_tags = "iframe frame object embed applet audio video canvas";

bool is_contents(Xml element) {
    return among(element.name(), "nav div section") &&
           (has_role(element, "toc doc-toc landmarks page-list") || among(element["id"], "toc TOC"));
}

/// Of the printed book that the page was made from.
bool is_page_number(Xml element) {
    return (among("pagebreak", element["epub:type"]) || has_role(element, "doc-pagebreak") ||
            (element.name() == "span" && has_role(element, "pagenum")));
}

/// Whether a table only sets out the page.
bool is_layout(Xml table) {
    if (has_role(table, "presentation")) return true;
    std::size_t cells = 0;
    const auto holds_structure = [&](const auto& self, Xml node) -> bool {
        cells += among(node.name(), "td th") ? 1 : 0;
        return among(node.name(), "h1 h2 h3 hr table") ||
               std::ranges::any_of(node.children(), [&](Xml each) { return self(self, each); });
    };
    return std::ranges::any_of(table.children(), [&](Xml each) { return holds_structure(holds_structure, each); }) ||
           cells < 2;
}

class HtmlPageReader {
  public:
    HtmlPageReader(const WebPages& pages, Losses& losses, PictureFolder& pictures)
        : pages_(pages), notes_(pages), losses_(losses), pictures_(pictures), flow_{TypedLine(losses)} {}

    Typescript run() && {
        for (const WebPage& page : pages_.all()) {
            page_ = &page;
            script_.blocks.push_back({{Paragraph{}}, {}, page.path + '#'});
            // libxml2 makes a further root of what follows the end of a page.
            std::ranges::move(blocks_of([&] {
                                  for (const xmlNode* each = page.document->children; each != nullptr;
                                       each = each->next)
                                      read(Xml(each), {});
                              }),
                              std::back_inserter(script_.blocks));
        }
        return std::move(script_);
    }

  private:
    /// The blocks of a page, a quotation, a cell or a note.
    struct Flow {
        TypedLine line;
        TypedBlocks blocks{};
        std::optional<ListMark> mark{}; // for the next paragraph
    };
    struct OpenList {
        ListCounter counter{};
        ListCounter::Formats formats{};
        int level = 0;
    };

    TypedBlocks blocks_of(const std::function<void()>& read_them) {
        Flow outer = std::exchange(flow_, {TypedLine(losses_)});
        read_them();
        end_paragraph({});
        flow_.line.flush(flow_.blocks);
        return std::exchange(flow_, std::move(outer)).blocks;
    }

    Nodes blocks_in(Xml element, const HtmlLook& look) {
        return with_lists(blocks_of([&] { read_children(element, look); }));
    }

    /// Bookmarks and comments wait for the next paragraph that shows anything.
    void end_paragraph(const HtmlLook& look) {
        if (!flow_.line.shows_anything()) return;
        Node block{Paragraph{}, trimmed(flow_.line.take())};
        if (look.heading > 0) block.kind = Heading{look.heading};
        flow_.blocks.push_back({std::move(block), std::exchange(flow_.mark, {})});
    }

    void add_block(Node block) {
        if (Nodes waiting = flow_.line.take(); !waiting.empty() || flow_.mark)
            flow_.blocks.push_back({{Paragraph{}, std::move(waiting)}, std::exchange(flow_.mark, {})});
        flow_.blocks.push_back({std::move(block)});
    }

    /// Two in a row end the paragraph.
    void add_break(const HtmlLook& look) {
        if (flow_.line.ends_in_break()) return end_paragraph(look);
        if (flow_.line.shows_anything()) flow_.line.add_break(look.text);
    }

    void add_text(std::string_view text, const HtmlLook& look) {
        if (!look.keeps_lines) return flow_.line.add_text(text, look.text);
        for (const std::string_view line : split(text, '\n')) {
            if (line.data() != text.data()) add_break(look);
            flow_.line.add_typed(line, look.text);
        }
    }

    void read_children(Xml parent, const HtmlLook& look) {
        for (const Xml each : parent.children()) read(each, look);
    }

    /// The style of an element that is to be read; nothing for one that has been dealt with.
    std::optional<CssStyle> enter(Xml element) {
        const std::string_view tag = element.name();
        if (tag == "script" || element.has("onclick"))
            losses_.doubt("scripts, which are left out", "what they show, hide or count is not in the book");
        if (tag.empty() || tag == "script" || among(tag, unseen_tags) || notes_.is_note(element)) return std::nullopt;
        CssStyle style = StyleSheet::style_of(element, page_->sheets);
        if (is_hidden_element(element, style)) {
            flow_.line.add_text(cat(' ', element.text(), element["alt"], element["value"], ' '), {.hidden = true});
            return std::nullopt;
        }
        for (const std::string& id : {element["id"], tag == "a" ? element["name"] : ""})
            if (!id.empty()) waiting_.push_back({Anchor{cat(page_->path, '#', id)}});
        if (!is_contents(element) && !is_page_number(element)) return style;
        script_.furniture.push_back(element.text());
        return std::nullopt;
    }

    void place_bookmarks() {
        for (Node& anchor : std::exchange(waiting_, {})) flow_.line.add(std::move(anchor));
    }

    void read(Xml node, const HtmlLook& outer) {
        if (node.is_text()) return add_text(node.text(), outer);
        if (const std::string words = single_spaced(node.comment()); !words.empty() && !words.starts_with('['))
            return flow_.line.add(comment_node(words));
        const std::optional<CssStyle> style = enter(node);
        const bool block = style && is_block_element(node, *style);
        if (block) end_paragraph(outer);
        place_bookmarks();
        if (!style) return;
        const HtmlLook look = look_within(node, *style, outer);
        if (block) {
            read_block(node, *style, look);
            end_paragraph(look);
        } else {
            read_inline(node, look);
        }
    }

    void read_block(Xml element, const CssStyle& style, const HtmlLook& look) {
        const std::string_view tag = element.name();
        if (tag == "hr") return add_block({SceneBreak{}});
        if (tag == "blockquote") return add_block({Quote{}, blocks_in(element, look)});
        if (tag == "table" && !is_layout(element)) return read_table(element, look);
        if (among(tag, "ul ol menu dir")) return read_list(element, style, look);
        if (tag == "li") return read_item(element, look);
        // The picture's description becomes its caption.
        if (tag == "figcaption" && element.parent().name() == "figure" &&
            single_spaced(element.text()) == single_spaced(element.parent().find("img")["alt"]))
            return;
        if (is_block_element(element, {})) return read_children(element, look);
        read_inline(element, look);
    }

    void read_list(Xml list, const CssStyle& style, const HtmlLook& look) {
        OpenList own{.level = list_ == nullptr ? 0 : list_->level + 1};
        own.formats[0] = {.digits = digits_of_list(list, style), .start = list.number("start", 1)};
        OpenList* outer = std::exchange(list_, &own);
        read_children(list, look);
        list_ = outer;
    }

    void read_item(Xml item, const HtmlLook& look) {
        const char digits = list_ == nullptr ? '\0' : list_->formats[0].digits;
        if (digits != ' ') {
            flow_.mark = digits == 0 ? ListMark{}
                                     : list_->counter.next(0, list_->formats,
                                                           item.has("value") ? std::optional(item.number("value", 1))
                                                                             : std::nullopt);
            flow_.mark->level = list_ == nullptr ? 0 : list_->level;
        }
        read_children(item, look);
        end_paragraph(look);
        flow_.mark.reset();
    }

    void read_table(Xml table, const HtmlLook& look) {
        Nodes rows;
        read_rows(table, look, rows);
        end_paragraph(look);
        add_block(table_of(std::move(rows)));
    }

    /// What is in no cell goes before the table, as in a browser.
    void read_rows(Xml parent, const HtmlLook& outer, Nodes& rows) {
        for (const Xml each : parent.children()) {
            if (!among(each.name(), "thead tbody tfoot tr td th")) {
                read(each, outer);
                continue;
            }
            const std::optional<CssStyle> style = enter(each);
            if (!style) continue;
            const HtmlLook look = look_within(each, *style, outer);
            if (each.name() == "tr" || (rows.empty() && among(each.name(), "td th"))) rows.push_back({Row{}});
            if (!among(each.name(), "td th")) {
                read_rows(each, look, rows);
                continue;
            }
            Cell cell = cell_across(each.number("colspan", 1));
            cell.rows = static_cast<std::size_t>(std::max(each.number("rowspan", 1), 1));
            rows.back().children.push_back({cell, blocks_in(each, look)});
        }
    }

    void read_inline(Xml element, const HtmlLook& look) {
        const std::string_view tag = element.name();
        if (tag == "br") return add_break(look);
        if (tag == "a" || tag == "area") return read_link(element, look);
        if (tag == "img" || tag == "svg") return read_picture(element, look);
        if (tag == "math") return add_text(formula_text(element, losses_), look);
        if (tag == "input") return add_text(shown_by_input(element), look);
        if (among(tag, embedding_tags))
            return flow_.line.add(
                losses_.leave_out(cat("a <", tag, "> of ", quote(element["src"] + element["data"])), element.text()));
        if (!draft::is_known_tag(tag) && !among(tag, plain_tags)) losses_.unknown(tag);
        add_text(tag == "q" ? "“" : tag == "rt" ? " (" : "", look);
        read_children(element, look);
        add_text(tag == "q" ? "”" : tag == "rt" ? ")" : "", look);
    }

    static std::string shown_by_input(Xml input) {
        if (among(ascii_lower(input["type"]), "checkbox radio")) return input.has("checked") ? "☒" : "☐";
        return ascii_lower(input["type"]) == "password" || input["value"].empty() ? "____" : input["value"];
    }

    void read_link(Xml link, HtmlLook look) {
        const std::string address(trim(link["href"]));
        if (const WebNotes::Found note = in_note_ ? WebNotes::Found{} : notes_.take(link, *page_); note.element) {
            const WebPage* own = std::exchange(page_, note.page);
            in_note_ = true;
            Nodes blocks = blocks_in(note.element, {});
            notes_.trim_label(blocks, note);
            in_note_ = false;
            page_ = own;
            return flow_.line.add({Note{}, std::move(blocks)});
        }
        if (in_note_ && link.has("href") && notes_.leads_back(link, *page_)) return;
        const bool leads_out = !scheme_of(address).empty() || address.starts_with("//");
        if (link.has("href"))
            look.text.link = leads_out || address == "#" ? address : '#' + page_->bookmark_for(address);
        if (link.name() == "area") add_text(cat(' ', link["alt"], ' '), look);
        read_children(link, look);
    }

    void read_picture(Xml element, const HtmlLook& look) {
        const Xml image = element.name() == "svg" ? element.find("image") : element;
        if (element.name() == "svg" && (!image || !trim(element.text()).empty()))
            flow_.line.add(losses_.leave_out("a drawing", element.text()));
        if (!image) return;
        const std::string address(trim(image["src"] + image["xlink:href"] + image["href"]));
        const Extent width = element.name() == "svg" ? Extent{} : parse_extent(image["width"]).value_or(Extent{});
        flow_.line.add(pictures_.add({scheme_of(address).empty() ? path_from(page_->path, address) : address,
                                      image["alt"], width}),
                       look.text.link);
    }

    const WebPages& pages_;
    WebNotes notes_;
    Losses& losses_;
    PictureFolder& pictures_;
    Typescript script_;
    Flow flow_;
    const WebPage* page_ = nullptr;
    OpenList* list_ = nullptr;
    Nodes waiting_; // the bookmarks of the elements that have just begun
    bool in_note_ = false;
};

} // namespace

Typescript read_web_pages(const WebPages& pages, Losses& losses, PictureFolder& pictures) {
    return HtmlPageReader(pages, losses, pictures).run();
}

} // namespace tabook
