// LibreOffice's files: `read_odt` of office.hpp.
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "importers/typed/office/odt_styles.hpp"
#include "importers/typed/office/office.hpp"
#include "importers/typed/reading/formula.hpp"

#include <algorithm>
#include <deque>

namespace tabook {
namespace {

constexpr std::string_view odt_shapes = "custom-shape rect circle ellipse line polyline polygon regular-polygon path "
                                        "connector caption measure control scene";
/// Spans, and the fields that hold the text which they show.
constexpr std::string_view odt_spans =
    "span meta meta-field ruby-base content-control conditional-text date time page-number page-count "
    "page-continuation-string page-variable-get chapter file-name template-name title subject keywords description "
    "author-name author-initials initial-creator creator creation-date creation-time modification-date "
    "modification-time print-date print-time printed-by editing-cycles editing-duration user-defined word-count "
    "paragraph-count character-count table-count image-count object-count variable-set variable-get variable-input "
    "user-field-get user-field-input expression text-input placeholder drop-down table-formula bibliography-mark "
    "database-display database-name dde-connection execute-macro note-ref";

/// Declarations, and marks that show nothing.
bool is_unseen(std::string_view name) {
    return name.empty() || name.ends_with("-decls") || contains(name, "index-mark") || name.starts_with("toc-mark") ||
           name.starts_with("fieldmark") ||
           among(name,
                 "tracked-changes forms soft-page-break bookmark-end reference-mark-end annotation-end change "
                 "change-start change-end deletion number script label page-variable-set section-source "
                 "table-column table-columns table-header-columns table-column-group event-listeners hidden-paragraph");
}

/// As the file was saved, or else for safety, if it has a condition.
bool is_hidden_field(Xml field) {
    return field && field["is-hidden"] != "false" &&
           (field.has("is-hidden") || !among(field["condition"], "0 ooow:0 false ooow:false"));
}

std::optional<int> given_start(Xml item) {
    return item.has("start-value") ? std::optional(item.number("start-value", 1)) : std::nullopt;
}

class OdtReader {
  public:
    explicit OdtReader(const OfficeFile& file)
        : file_(file), styles_(file.package.xml("content.xml"), file.package.xml("styles.xml")) {}

    Typescript run() && {
        read_blocks(file_.package.xml("content.xml").child("body").child("text"), script_.blocks);
        for (const Xml page : file_.package.xml("styles.xml").child("master-styles").children())
            for (const Xml margin : page.children())
                if (margin["display"] != "false") script_.furniture.push_back(margin.text());
        script_.properties.emplace_back("title", file_.package.xml("meta.xml").find("title").text());
        return std::move(script_);
    }

  private:
    /// The list that a block stands in.
    struct InList {
        std::string style;
        ListCounter* counter;
        int level;
    };

    Nodes blocks_in(Xml parent) {
        TypedBlocks blocks;
        read_blocks(parent, blocks);
        return with_lists(std::move(blocks));
    }

    /// Reports what is hidden only on some condition, which tabook cannot work out.
    Node hide(Xml element) {
        if (element.has("condition") && !element.has("is-hidden"))
            file_.losses.doubt(cat("text that is hidden on a condition: “", single_spaced(element.text()), "”"),
                               "it is kept in a comment");
        return file_.losses.hide(element.text());
    }

    void read_blocks(Xml parent, TypedBlocks& out, const InList* list = nullptr) {
        for (const Xml each : parent.children()) read_block(each, out, list);
    }

    void read_block(Xml block, TypedBlocks& out, const InList* list) {
        const std::string_view name = block.name();
        if (name == "p" || name == "h") return read_paragraph(block, out, list != nullptr);
        if (name == "list") return read_list(block, out, list);
        if (name == "numbered-paragraph")
            return read_item(block, out,
                             {block["style-name"], &counters_[block["list-id"]], block.number("level", 1) - 1});
        if (name == "section" &&
            (block["display"] == "none" || (block["display"] == "condition" && is_hidden_field(block))))
            return read_hidden_section(block, out, list);
        if (among(name, "section index-body index-title text-box")) return read_blocks(block, out, list);
        if (only_counting_) return;
        if (name == "table-of-content") return script_.furniture.push_back(block.child("index-body").text());
        if (block.child("index-body")) return read_blocks(block.child("index-body"), out);
        if (name == "table") {
            Nodes rows;
            read_rows(block, rows, out);
            return out.push_back({table_of(std::move(rows))});
        }
        if (!is_unseen(name) && !among(name, "frame g a annotation") && !among(name, odt_shapes) &&
            (block.find("p") || block.find("h"))) {
            file_.losses.unknown(name);
            return read_blocks(block, out, list);
        }
        TypedLine line(file_.losses);
        read_inline(block, {}, line);
        line.flush(out);
    }

    /// Its headings and items keep their numbers, so those after it count on from them.
    void read_hidden_section(Xml section, TypedBlocks& out, const InList* list) {
        const bool within_another = std::exchange(only_counting_, true);
        TypedBlocks unseen;
        read_blocks(section, unseen, list);
        only_counting_ = within_another;
        if (!within_another) out.push_back({{Paragraph{}, only(hide(section))}});
    }

    ListCounter& counter_for(Xml list, const std::string& style) {
        if (styles_.numbers_headings(style) && !style.empty()) return headings_;
        const auto earlier =
            continued_.find(list.has("continue-list") ? "id " + list["continue-list"] : "style " + style);
        const bool goes_on =
            earlier != continued_.end() && (list.has("continue-list") || list["continue-numbering"] == "true");
        ListCounter& counter = goes_on ? *earlier->second : lists_.emplace_back();
        continued_["style " + style] = continued_["id " + list["id"]] = &counter;
        return counter;
    }

    void read_list(Xml list, TypedBlocks& out, const InList* outer) {
        std::string style = list["style-name"];
        if (style.empty())
            style = outer != nullptr
                        ? outer->style
                        : styles_.list_style_of(list.find("p") ? list.find("p") : list.find("h")).value_or("");
        const InList own{style, outer != nullptr ? outer->counter : &counter_for(list, style),
                         outer != nullptr ? outer->level + 1 : 0};
        for (const Xml item : list.children()) {
            if (item.name() == "list-item")
                read_item(item, out, own);
            else if (item.name() == "list-header")
                read_blocks(item, out, &own);
            else
                read_block(item, out, &own);
        }
    }

    /// One that opens with a further list has no mark of its own.
    void read_item(Xml item, TypedBlocks& out, const InList& list) {
        const std::vector<Xml> blocks = item.children();
        const auto first = std::ranges::find_if(blocks, [](Xml each) { return among(each.name(), "p h list"); });
        std::optional<ListMark> mark;
        if (first != blocks.end() && first->name() != "list")
            mark = styles_.next_mark(list.style, *list.counter, list.level, given_start(item));
        const std::size_t at = out.size();
        read_blocks(item, out, &list);
        if (mark && at < out.size() && (is_visible(out[at].node) || !is_hidden_paragraph(*first))) out[at].mark = mark;
    }

    /// What stands between the rows goes before the table.
    void read_rows(Xml parent, Nodes& rows, TypedBlocks& before) {
        for (const Xml row : parent.children()) {
            if (among(row["visibility"], "collapse filter") || row["display"] == "false") {
                before.push_back({{Paragraph{}, only(hide(row))}});
            } else if (among(row.name(), "table-header-rows table-rows table-row-group")) {
                read_rows(row, rows, before);
            } else if (row.name() == "table-row") {
                const Node made = read_row(row, before);
                for (int left = std::max(row.number("number-rows-repeated", 1), 1); left > 0; --left)
                    rows.push_back(counted(made));
            } else if (!among(row.name(), "title desc")) {
                read_block(row, before, nullptr);
            }
        }
    }

    /// A cell that another reaches over stays, empty, so that the rest keep their columns.
    Node read_row(Xml row, TypedBlocks& before) {
        Node made{Row{}};
        int owed = 0; // the covered cells that should follow
        for (const Xml cell : row.children()) {
            const bool covered = cell.name() == "covered-table-cell";
            if (!covered && cell.name() != "table-cell") {
                read_block(cell, before, nullptr);
                continue;
            }
            if (!covered && owed > 0) made.children.push_back({cell_across(owed)});
            const int times = std::max(cell.number("number-columns-repeated", 1), 1);
            owed = covered ? owed - times : cell.number("number-columns-spanned", 1) - 1;
            const Node own{Cell{}, covered ? only({Paragraph{}, only(hide(cell))}) : blocks_in(cell)};
            if (made.children.size() + static_cast<std::size_t>(times) > limits::table_columns) refuse_wide_table({});
            for (int left = times; left > 0; --left) made.children.push_back(left == times ? own : counted(own));
        }
        return made;
    }

    /// A row or a cell can ask to be repeated any number of times.
    const Node& counted(const Node& repeated) {
        walk(repeated.children,
             [&](const Node& node) { repeated_bytes_ += 1 + (node.is<Text>() ? node.as<Text>()->text.size() : 0); });
        cells_ += 1 + repeated.children.size();
        if (cells_ > 2 * limits::table_cells || repeated_bytes_ > limits::source_bytes)
            refuse_size({}, file_.package.name() + " has tables that are too large for a book", "split it");
        return repeated;
    }

    [[nodiscard]] bool is_hidden_paragraph(Xml paragraph) const {
        return is_hidden_field(own_field(paragraph)) || styles_.look(paragraph, {}).hidden;
    }

    /// The field that hides a paragraph. One in a note or a frame hides only its own.
    static Xml own_field(Xml parent) {
        for (const Xml each : parent.children())
            if (const Xml found = each.name() == "hidden-paragraph" ? each
                                  : among(each.name(), "span a")    ? own_field(each)
                                                                    : Xml())
                return found;
        return Xml();
    }

    std::optional<ListMark> heading_mark(Xml heading, int level) {
        const std::optional<std::string> style = styles_.list_style_of(heading);
        if (heading["is-list-header"] == "true" || (style && (style->empty() || !styles_.numbers_headings(*style))))
            return std::nullopt;
        const std::optional<ListMark> mark = styles_.next_mark("", headings_, level - 1, given_start(heading));
        return mark && mark->number != 0 ? mark : std::nullopt;
    }

    void read_paragraph(Xml paragraph, TypedBlocks& out, bool in_list) {
        const bool heading = paragraph.name() == "h";
        const int level = std::clamp(paragraph.number("outline-level", 1), 1, ListCounter::levels);
        const std::optional<ListMark> mark = heading && !in_list ? heading_mark(paragraph, level) : std::nullopt;
        if (only_counting_) return;
        if (is_hidden_field(own_field(paragraph)))
            return out.push_back({{Paragraph{}, only(file_.losses.hide(paragraph.text()))}});
        TypedLine line(file_.losses);
        const TextLook look = styles_.look(paragraph, {});
        read_inlines(paragraph, look, line);
        const bool hidden = look.hidden && !line.shows_anything();
        Nodes inlines = line.take();
        const std::string role = styles_.role_of(paragraph);
        const bool has_text = !hidden && !(&out == &script_.blocks && take_setting(role, inlines, script_));
        if (has_text && heading)
            out.push_back({{Heading{std::min(level, deepest_heading)}, std::move(inlines)}, mark});
        else if (has_text && role == "quotations" && !in_list)
            out.push_back({{Quote{}, only({Paragraph{}, std::move(inlines)})}});
        else if (!inlines.empty() || in_list)
            out.push_back({{Paragraph{}, std::move(inlines)}});
        std::ranges::move(line.after, std::back_inserter(out));
    }

    void read_inlines(Xml parent, const TextLook& look, TypedLine& line) {
        for (const Xml each : parent.children()) read_inline(each, look, line);
    }

    void read_inline(Xml each, TextLook look, TypedLine& line) {
        const std::string_view name = each.name();
        if (each.is_text() || name == "s") return line.add_text(name == "s" ? " " : each.text(), look);
        if (name == "tab") return line.add_gap(tab_mark, look);
        if (name == "line-break") return line.add_break(look);
        if (among(name, "bookmark bookmark-start reference-mark reference-mark-start"))
            return line.add({Anchor{each["name"]}});
        if (name == "annotation") return line.add(comment_node(words_of_comment(each)));
        if (is_unseen(name)) return;
        if (name == "hidden-text" && is_hidden_field(each) && !look.hidden)
            return line.add(each.text().empty() ? file_.losses.hide(each["string-value"]) : hide(each));
        if (name == "note" || name == "frame" || name == "g" || among(name, odt_shapes))
            return read_object(each, look, line);
        if (name == "ruby-text") return line.add_text(cat(" (", each.text(), ')'), look);
        if (name == "sequence") line.add({Anchor{each["ref-name"]}});
        if (name == "a") {
            look.link = each["href"];
        } else if (among(name, "bookmark-ref reference-ref sequence-ref")) {
            look.link = cat('#', each["ref-name"], each["reference-format"] == "page" ? page_field : number_field);
            if (each.text().empty() && !look.hidden) line.add_empty_link(look.link);
        } else if (!among(name, odt_spans) && !among(name, "sequence ruby hidden-text") &&
                   !name.starts_with("sender-")) {
            file_.losses.unknown(name);
        }
        look = styles_.look(each, look);
        look.hidden = look.hidden || each["display"] == "none";
        read_inlines(each, look, line);
    }

    static std::string words_of_comment(Xml annotation) {
        std::string words;
        for (const Xml each : annotation.children())
            if (each.name() == "p" || each.name() == "list") append(words, each.text(), ' ');
        return words;
    }

    /// A note, a frame, a shape, or a group of them.
    void read_object(Xml object, const TextLook& look, TypedLine& line) {
        const std::string_view name = object.name();
        if (look.hidden || object["display"] == "none")
            return line.add_text(cat(name == "note" ? " " : " a drawing ", object.text(), ' '), {.hidden = true});
        if (name == "note") return line.add({Note{}, blocks_in(object.child("note-body"))});
        if (name == "frame") return read_frame(object, look, line);
        for (const Xml each : object.children())
            if (among(each.name(), "p h list table"))
                read_block(each, line.after, nullptr);
            else if (name == "g" && !each.is_text() && !among(each.name(), "title desc"))
                read_inline(each, look, line);
        if (name != "g" && trim(object.find("p").text()).empty()) line.add(file_.losses.leave_out("a drawn shape"));
    }

    /// It may hold the same thing in several forms.
    void read_frame(Xml frame, const TextLook& look, TypedLine& line) {
        if (const Xml box = frame.child("text-box")) return read_blocks(box, line.after);
        if (const Xml table = frame.child("table")) return read_block(table, line.after, nullptr);
        const std::string description = (frame.child("desc") ? frame.child("desc") : frame.child("title")).text();
        if (const Xml object = frame.child("object")) {
            const Xml content = object.has("href") ? file_.package.xml(path_from("", object["href"] + "/content.xml"))
                                                   : object.child("math");
            if (content.name() == "math") return line.add_text(formula_text(content, file_.losses), look);
            return line.add(
                file_.losses.leave_out("a chart or an object of another program", content.child("body").text()));
        }
        std::string path;
        for (const Xml image : frame.children()) {
            if (image.name() != "image") continue;
            if (path.empty() || !file_.pictures.can_show(path))
                path = image.child("binary-data")       ? "data:;base64," + image.child("binary-data").text()
                       : contains(image["href"], "://") ? image["href"]
                                                        : path_from("", image["href"]);
            if (!trim(image.find("p").text()).empty()) read_block(image.find("p"), line.after, nullptr);
        }
        if (path.empty()) return line.add(file_.losses.leave_out("a frame that holds no picture", frame.text()));
        line.add(file_.pictures.add({path,
                                     description,
                                     {odt_points(frame["width"])},
                                     odt_points(frame["height"]),
                                     styles_.framing(frame),
                                     true}),
                 look.link);
    }

    const OfficeFile& file_;
    OdtStyles styles_;
    Typescript script_;
    ListCounter headings_;
    std::deque<ListCounter> lists_;
    std::map<std::string, ListCounter*> continued_; // the last list of each style, and that of each id
    std::map<std::string, ListCounter> counters_;   // of numbered paragraphs
    bool only_counting_ = false;
    std::size_t cells_ = 0;
    std::size_t repeated_bytes_ = 0;
};

} // namespace

Typescript read_odt(const OfficeFile& file) { return OdtReader(file).run(); }

} // namespace tabook
