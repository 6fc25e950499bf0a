// Word's files: `read_docx` of office.hpp.
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "importers/typed/office/docx_drawings.hpp"
#include "importers/typed/office/docx_fields.hpp"
#include "importers/typed/office/docx_styles.hpp"
#include "importers/typed/reading/formula.hpp"
#include "importers/typed/reading/signs.hpp"

#include <algorithm>
#include <cstdlib>

namespace tabook {
namespace {

/// Elements that only wrap what they hold.
constexpr std::string_view docx_wrappers = "sdt sdtContent customXml smartTag ins moveTo dir bdo rubyBase rt";

/// Properties, and marks that show nothing.
bool shows_nothing(std::string_view name) {
    return name.empty() || name.ends_with("Pr") || name.ends_with("RangeStart") || name.ends_with("RangeEnd") ||
           among(name,
                 "bookmarkEnd proofErr permStart permEnd tblGrid tblPrEx lastRenderedPageBreak softHyphen "
                 "footnoteRef endnoteRef annotationRef separator continuationSeparator delText delInstrText fldData");
}

Node comment_of(Xml comment) {
    const std::string author = comment["author"];
    return comment_node(cat(author, author.empty() ? "" : ": ", single_spaced(comment.text())));
}

/// The words that show in a header or a footer.
std::string shown_words(Xml node) {
    if (node.name() == "t") return node.text();
    std::string words;
    for (const Xml each : node.children())
        if (each.name() != "Fallback") append(words, shown_words(each), among(each.name(), "p tab br") ? " " : "");
    return words;
}

class DocxReader {
  public:
    explicit DocxReader(const OfficeFile& file)
        : file_(file), main_(main_part_of_docx(file.package)), parts_(file.package, main_),
          styles_(part("styles"), part("numbering")), fields_(file.losses), carried_(file.losses) {}

    Typescript run() && {
        for (const std::string kind : {"footnote", "endnote", "comment"}) {
            for (const Xml note : part(kind + 's').children()) notes_.emplace(cat(kind, "Reference", note["id"]), note);
            note_relations_.try_emplace(kind, file_.package, name_of_part(kind + 's'));
        }
        const Xml document = file_.package.xml(main_);
        on_white_ = !document.child("background");
        read_all_blocks(document.child("body"), script_.blocks);
        Nodes left = fields_.close_all();
        for (const auto& [key, note] : notes_)
            if (note.name() == "comment") left.push_back(comment_of(note));
        for (Node& comment : left) script_.blocks.push_back({{Paragraph{}, only(std::move(comment))}});
        for (const char* kind : {"header", "footer"})
            for (const std::string& each : parts_.all_of(kind))
                script_.furniture.push_back(shown_words(file_.package.xml(each)));
        script_.properties.emplace_back("title", file_.package.xml("docProps/core.xml").child("title").text());
        for (const Xml property : file_.package.xml("docProps/custom.xml").children())
            script_.properties.emplace_back(property["name"], property.text());
        return std::move(script_);
    }

  private:
    /// Where the text in hand stands.
    struct Within {
        TypedLine& line;
        Xml paragraph; // its properties
        std::string link{};
    };

    [[nodiscard]] std::string name_of_part(const std::string& kind) const {
        return parts_.part_of(kind, cat("word/", kind, ".xml"));
    }
    [[nodiscard]] Xml part(const std::string& kind) const { return file_.package.xml(name_of_part(kind)); }

    /// The elements that stand in a parent, without those that wrap them, and with those that are not known reported.
    /// `known` are the names that may stand there.
    std::vector<Xml> contents(Xml parent, std::string_view known) {
        std::vector<Xml> all;
        for (const Xml each : parent.children()) {
            const std::string_view name = each.name();
            if (among(name, known) || among(name, "bookmarkStart del moveFrom") ||
                (each.is_text() && !trim(each.text()).empty())) {
                all.push_back(each);
            } else if (!shows_nothing(name)) {
                if (!among(name, docx_wrappers) && name != "AlternateContent") file_.losses.unknown(name);
                std::ranges::copy(contents(name == "AlternateContent" ? chosen_form(each) : each, known),
                                  std::back_inserter(all));
            }
        }
        return all;
    }

    /// What may stand between blocks, rows and cells goes into the next paragraph.
    void read_stray(Xml stray) { read_inline(stray, {carried_, Xml()}); }

    /// Of the body, a cell, a note or a text box. Nothing is carried into it or out of it.
    void read_all_blocks(Xml parent, TypedBlocks& out) {
        TypedLine outer = std::exchange(carried_, TypedLine(file_.losses));
        for (const Xml each : contents(parent, "p tbl altChunk r hyperlink fldSimple oMath oMathPara")) {
            if (each.name() == "p")
                read_paragraph(each, out);
            else if (each.name() == "tbl")
                read_table(each, out);
            else
                read_stray(each);
        }
        carried_.flush(out);
        carried_ = std::move(outer);
    }

    /// Of a cell, a note or a text box, which may have a colour behind it.
    TypedBlocks inner_blocks(Xml parent) {
        const bool on_white = std::exchange(on_white_, false);
        TypedBlocks blocks;
        read_all_blocks(parent, blocks);
        on_white_ = on_white;
        return blocks;
    }

    void read_table(Xml table, TypedBlocks& out) {
        carried_.flush(out);
        Nodes rows;
        for (const Xml row : contents(table, "tr")) {
            const Xml properties = row.child("trPr");
            if (row.name() != "tr")
                read_stray(row);
            else if (is_on(properties.child("hidden")) || styles_.hides_table(table))
                carried_.add(file_.losses.hide(row.text()));
            else if (!properties.child("del"))
                rows.push_back(read_row(row));
        }
        out.push_back({table_of(std::move(rows))});
    }

    Node read_row(Xml row) {
        Node made{Row{}};
        if (const int skipped = row.child("trPr").child("gridBefore").number("val", 0); skipped > 0)
            made.children.push_back({cell_across(skipped)});
        for (const Xml cell : contents(row, "tc")) {
            const Xml properties = cell.child("tcPr");
            const Cell kind = cell_across(properties.child("gridSpan").number("val", 1));
            if (cell.name() != "tc") {
                read_stray(cell);
            } else if (properties.child("vMerge") && properties.child("vMerge")["val"] != "restart") {
                made.children.push_back({kind, only({Paragraph{}, only(file_.losses.hide(cell.text()))})});
            } else if (!properties.child("cellDel")) {
                made.children.push_back({kind, with_lists(inner_blocks(cell))});
            }
        }
        return made;
    }

    void read_paragraph(Xml paragraph, TypedBlocks& out) {
        const Xml properties = paragraph.child("pPr");
        TypedLine line = std::exchange(carried_, TypedLine(file_.losses));
        read_inlines(paragraph, {line, properties});
        const Xml end = properties.child("rPr");
        const bool hidden = styles_.look(end, properties).hidden && !line.shows_anything();
        if (hidden && styles_.is_numbered(properties))
            file_.losses.doubt("a hidden paragraph with an automatic number, which is not counted",
                               "see that the numbers after it are those that your text refers to");
        if (hidden) line.add_text(" ", {.hidden = true});
        if (hidden || end.child("del") || end.child("moveFrom") ||
            among(properties.child("framePr")["dropCap"], "drop margin")) {
            carried_ = std::move(line); // into the next
            return;
        }
        Nodes inlines = line.take();
        const std::string style = styles_.name_of(properties);
        const int level = styles_.heading_level(properties);
        const std::optional<ListMark> mark = styles_.next_mark(properties);
        if (&out == &script_.blocks && take_setting(style, inlines, script_)) {
            if (!inlines.empty()) out.push_back({{Paragraph{}, std::move(inlines)}});
        } else if (style.starts_with("toc ") && is_digit(style.back())) {
            script_.furniture.push_back(plain_text(inlines));
        } else if (level > 0) {
            out.push_back({{Heading{std::min(level, deepest_heading)}, std::move(inlines)}, mark});
        } else if (!mark && (contains(style, "quot") || style == "block text")) {
            out.push_back({{Quote{}, only({Paragraph{}, std::move(inlines)})}});
        } else if (!inlines.empty() || mark) {
            out.push_back({{Paragraph{}, std::move(inlines)}, mark});
        }
        std::ranges::move(line.after, std::back_inserter(out));
    }

    void read_inlines(Xml parent, const Within& within) {
        for (const Xml each : contents(parent, "r hyperlink fldSimple oMath oMathPara")) read_inline(each, within);
    }

    void read_inline(Xml each, const Within& within) {
        const std::string_view name = each.name();
        TypedLine& line = within.line;
        if (name == "r") {
            read_run(each, within);
        } else if (name == "bookmarkStart") {
            line.add({Anchor{each["name"]}});
        } else if (name == "hyperlink") {
            const std::string address = relations_->target(each["id"]);
            read_inlines(each,
                         {line, within.paragraph, each.has("anchor") ? cat(address, '#', each["anchor"]) : address});
        } else if (name == "fldSimple") {
            fields_.begin();
            fields_.add_instruction(each["instr"]);
            if (each.find("r")) fields_.separate();
            read_inlines(each, within);
            fields_.end(line, look_of(each.find("rPr"), within));
        } else if (name == "del" || name == "moveFrom") {
            read_comments(each, within);
        } else if (name == "altChunk") {
            line.add(file_.losses.leave_out("text that another file was pasted in as, " +
                                            quote(relations_->target(each["id"])) +
                                            ", which Word takes in when it saves the file again"));
        } else if (each.is_text()) {
            add_text(each.text(), look_of(Xml(), within), line);
        } else {
            TextLook look = look_of(Xml(), within);
            look.hidden = look.hidden || is_on(each.find("vanish"));
            add_text(formula_text(each, file_.losses), look, line);
        }
    }

    /// A comment outlives the deleted text that it is about.
    void read_comments(Xml deleted, const Within& within) {
        if (deleted.name() == "commentReference") read_note(deleted, {}, within.line);
        for (const Xml each : deleted.children()) read_comments(each, within);
    }

    [[nodiscard]] TextLook look_of(Xml run, const Within& within) const {
        TextLook look = styles_.look(run, within.paragraph);
        look.link = within.link.empty() ? fields_.link() : within.link;
        look.hidden = look.hidden || hidden_runs_ > 0;
        return look;
    }

    void add_text(const std::string& text, const TextLook& look, TypedLine& line) {
        if (!fields_.takes(text)) line.add_text(text, look);
    }

    void read_run(Xml run, const Within& within) {
        TextLook look = look_of(run.child("rPr"), within);
        if (on_white_ && !look.hidden && !trim(run.child("t").text()).empty() &&
            styles_.is_white(run.child("rPr"), within.paragraph)) {
            file_.losses.doubt(cat("white text, which is taken for hidden: “", single_spaced(run.text()), "”"),
                               "it is kept in a comment");
            look.hidden = true;
        }
        for (const Xml part :
             contents(run, "t instrText fldChar tab ptab br cr noBreakHyphen sym symEx ruby drawing pict "
                           "object footnoteReference endnoteReference commentReference")) {
            const std::string_view name = part.name();
            if (within.link.empty()) look.link = fields_.link();
            if (name == "t" || part.is_text())
                add_text(part.text(), look, within.line);
            else if (name == "instrText")
                fields_.add_instruction(part.text());
            else if (name == "fldChar")
                step_field(part, look, within.line);
            else if (name.ends_with("Reference"))
                read_note(part, look, within.line);
            else if (among(name, "bookmarkStart del moveFrom"))
                read_inline(part, within);
            else if (!fields_.takes(""))
                read_sign_or_object(part, look, within);
        }
    }

    void step_field(Xml step, const TextLook& look, TypedLine& line) {
        if (step["fldCharType"] == "begin") fields_.begin(step.child("ffData"));
        if (step["fldCharType"] == "separate") fields_.separate();
        if (step["fldCharType"] == "end") fields_.end(line, {.emphasis = look.emphasis, .hidden = look.hidden});
    }

    void read_sign_or_object(Xml part, TextLook look, const Within& within) {
        const std::string_view name = part.name();
        TypedLine& line = within.line;
        if (name == "tab" || name == "ptab") return line.add_gap(tab_mark, look);
        if (name == "br" && among(part["type"], "page column")) return line.add_gap(page_mark, look);
        if (name == "br" || name == "cr") return line.add_break(look);
        if (name == "ruby") return read_ruby(part, look, within);
        look.font = part["font"];
        if (name == "noBreakHyphen") return line.add_text("-", look);
        if (name == "sym" || name == "symEx") return read_sign(part, look, line);
        if (look.hidden) return line.add_text(cat(" a drawing ", shown_words(part), ' '), look);
        for (const Xml box : read_docx_drawing(part, file_, *relations_, look.link, line))
            std::ranges::move(inner_blocks(box), std::back_inserter(line.after));
    }

    void read_sign(Xml sign, const TextLook& look, TypedLine& line) {
        const auto code = static_cast<char32_t>(std::strtoul(sign["char"].c_str(), nullptr, 16));
        const bool is_private = code >= 0xE000 && code <= 0xF8FF;
        if (code > ' ' && code < 0x110000 && (!is_private || is_sign_font(look.font)))
            line.add_text(printable(utf8(code)), look);
        else
            line.add(file_.losses.leave_out("a sign from the font " + quote(look.font)));
    }

    /// The reading follows its word in brackets.
    void read_ruby(Xml ruby, const TextLook& look, const Within& within) {
        hidden_runs_ += look.hidden ? 1 : 0;
        read_inlines(ruby.child("rubyBase"), within);
        within.line.add_text(" (", look);
        read_inlines(ruby.child("rt"), within);
        within.line.add_text(")", look);
        hidden_runs_ -= look.hidden ? 1 : 0;
    }

    /// Each note is taken once, so that none can hold itself.
    void read_note(Xml reference, const TextLook& look, TypedLine& line) {
        const auto taken = notes_.extract(cat(reference.name(), reference["id"]));
        if (taken.empty()) return;
        const Xml note = taken.mapped();
        if (reference.name() == "commentReference") return line.add(comment_of(note));
        if (look.hidden) return line.add_text(cat(' ', note.text()), look);
        if (relations_ != &parts_) return line.add(file_.losses.leave_out("a note within a note", note.text()));
        relations_ = &note_relations_.at(reference.name() == "footnoteReference" ? "footnote" : "endnote");
        line.add({Note{}, with_lists(inner_blocks(note))});
        relations_ = &parts_;
    }

    const OfficeFile& file_;
    std::string main_;
    DocxRelations parts_;
    std::map<std::string, DocxRelations> note_relations_;
    const DocxRelations* relations_ = &parts_; // of the part in hand
    DocxStyles styles_;
    DocxFields fields_;
    TypedLine carried_;
    Typescript script_;
    std::map<std::string, Xml> notes_;
    bool on_white_ = true;
    int hidden_runs_ = 0; // that hold the one in hand
};

} // namespace

Typescript read_docx(const OfficeFile& file) { return DocxReader(file).run(); }

} // namespace tabook
