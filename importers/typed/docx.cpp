// Word's files: `read_docx` of package.hpp.
#include "filter/base/text.hpp"
#include "importers/typed/docx_styles.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// Where a field such as `REF _Ref12 \h` leads, if it is a link.
std::string target_of(const std::string& instruction) {
    const std::string bare = replace_all(instruction, "\"", " ");
    const auto words = split_words(bare);
    if (words.size() < 2 || !among(ascii_lower(words[0]), "ref pageref hyperlink")) return {};
    if (ascii_lower(words[0]) != "hyperlink") return cat('#', words[1]);
    return words[1] == "\\l" && words.size() > 2 ? cat('#', words[2]) : cat(words[1]);
}

Node comment_of(Xml comment) {
    const std::string author = comment["author"];
    std::vector<std::string> paragraphs;
    for (const Xml paragraph : comment.children()) paragraphs.push_back(paragraph.text());
    return comment_node(cat(author, author.empty() ? "" : ": ", trim(join(paragraphs, " "))));
}

class DocxReader {
  public:
    explicit DocxReader(Package& package) : package_(package), styles_(package) {}

    Typescript run() && {
        for (const char* kind : {"footnote", "endnote", "comment"})
            for (const Xml note : package_.xml(cat("word/", kind, "s.xml")).children())
                notes_.emplace(cat(kind, "Reference", note["id"]), note);
        for (const char* part : {"document", "footnotes", "endnotes"})
            for (const Xml relation : package_.xml(cat("word/_rels/", part, ".xml.rels")).children())
                relations_.emplace(cat(part, relation["Id"]), relation["Target"]);
        read_blocks(package_.xml("word/document.xml").child("body"), script_.blocks);
        for (const auto& [key, note] : notes_)
            if (note.name() == "comment") script_.blocks.push_back({{Paragraph{}, only(comment_of(note))}});
        const Xml facts = package_.xml("docProps/core.xml");
        script_.about.set("title", facts.child("title").text());
        script_.properties.emplace_back("title", facts.child("title").text());
        for (const Xml property : package_.xml("docProps/custom.xml").children())
            script_.properties.emplace_back(property["name"], property.text());
        return std::move(script_);
    }

  private:
    struct Field {
        std::string instruction{};
        bool shows_result = false;
    };
    /// The paragraph in hand.
    struct Line {
        Xml properties;
        Runs runs{};
        TypedBlocks after{}; // from its text boxes
    };

    Nodes blocks_in(Xml parent) {
        TypedBlocks blocks;
        read_blocks(parent, blocks);
        return with_lists(std::move(blocks));
    }

    void read_blocks(Xml parent, TypedBlocks& out) {
        for (const Xml each : parent.children()) {
            if (each.name() == "p")
                read_paragraph(each, out);
            else if (each.name() == "tbl")
                out.push_back({read_table(each)});
            else if (each.name() == "bookmarkStart")
                carried_.push_back({{Anchor{each["name"]}}});
            else if (each.name() == "altChunk")
                carried_.push_back({package_.leave_out("text that another file was pasted in as")});
            else if (!among(each.name(), "del moveFrom sectPr tcPr sdtPr"))
                read_blocks(each, out);
        }
    }

    Node read_table(Xml table) {
        Nodes rows;
        for (const Xml row : table.children()) {
            if (row.name() != "tr" || row.child("trPr").child("del")) continue;
            Node& made = rows.emplace_back(Node{Row{}});
            for (Xml cell : row.children()) {
                if (cell.name() == "sdt") cell = cell.find("tc");
                const int span = cell.child("tcPr").child("gridSpan").number("val", 1);
                if (cell.name() == "tc") made.children.push_back({cell_across(span), blocks_in(cell)});
            }
        }
        return table_of(std::move(rows));
    }

    void read_paragraph(Xml paragraph, TypedBlocks& out) {
        Line line{paragraph.child("pPr"), std::exchange(carried_, {})};
        read_inlines(paragraph, {}, line);
        const std::string style = styles_.name_of(line.properties.child("pStyle")["val"]);
        if (const Xml end = line.properties.child("rPr"); end.child("del") || end.child("moveFrom")) {
            carried_ = std::move(line.runs); // into the next
            return;
        }
        Nodes inlines = inlines_of(std::move(line.runs));
        const int level = styles_.heading_level(line.properties);
        const std::optional<ListMark> mark = styles_.next_mark(line.properties);
        if (among(style, "title subtitle author") && out.empty() && !script_.about.has(style))
            script_.about.set(style, plain_text(inlines));
        else if (style.starts_with("toc "))
            out.push_back({{Paragraph{}, only(comment_node(plain_text(inlines)))}});
        else if (level > 0)
            out.push_back({{Heading{std::min(level, deepest_heading)}, std::move(inlines)}, mark});
        else if (contains(style, "quot") || style == "block text")
            out.push_back({{Quote{}, only({Paragraph{}, std::move(inlines)})}});
        else if (!inlines.empty() || mark)
            out.push_back({{Paragraph{}, std::move(inlines)}, mark});
        std::ranges::move(line.after, std::back_inserter(out));
    }

    void read_inlines(Xml parent, const std::string& link, Line& line) {
        for (const Xml each : parent.children()) {
            if (each.name() == "r")
                read_run(each, each, link, line);
            else if (each.name() == "bookmarkStart")
                line.runs.push_back({{Anchor{each["name"]}}});
            else if (each.name() == "hyperlink")
                read_inlines(each, each["id"].empty() ? '#' + each["anchor"] : relations_[part_ + each["id"]], line);
            else if (each.name() == "fldSimple")
                read_inlines(each, target_of(each["instr"]), line);
            else if (among(each.name(), "del moveFrom"))
                read_comments(each, line);
            else if (!among(each.name(), "pPr sdtPr Fallback"))
                read_inlines(each, link, line);
        }
    }

    /// A comment outlives the deleted text that it is about.
    void read_comments(Xml deleted, Line& line) {
        if (deleted.name() == "commentReference") read_note(deleted, line);
        for (const Xml each : deleted.children()) read_comments(each, line);
    }

    /// `parts` is the run, or what wraps some of it.
    void read_run(Xml run, Xml parts, std::string link, Line& line) {
        for (const Xml part : parts.children()) {
            const std::string_view name = part.name();
            if (name == "fldChar") step_field(part["fldCharType"]);
            if (name == "instrText" && !fields_.empty()) fields_.back().instruction += part.text();
            if (!fields_.empty() && !fields_.back().shows_result) continue;
            if (link.empty() && !fields_.empty()) link = target_of(fields_.back().instruction);
            const auto add = [&](Node node) {
                const Emphasis emphasis = node.is<Text>() ? styles_.emphasis(run.child("rPr"), line.properties) : 0;
                line.runs.push_back(
                    {std::move(node), link.empty() ? emphasis : emphasis & ~bit_of(Style::underline), link});
            };
            const Xml hidden = run.child("rPr").child("vanish");
            if (name == "t")
                add(hidden && !among(hidden["val"], "0 false") ? comment_node(part.text()) : text_node(part.text()));
            if (name == "tab" || name == "noBreakHyphen") add(text_node(name == "tab" ? " " : "-"));
            if (name == "cr" || name == "br") add(part["type"] == "page" ? text_node(" ") : Node{LineBreak{}});
            if (name == "sym") line.runs.push_back({package_.leave_out("a sign from the font " + quote(part["font"]))});
            if (name == "AlternateContent") read_run(run, part.child("Choice"), link, line);
            if (among(name, "drawing pict object")) read_drawing(part, line);
            if (name.ends_with("Reference")) read_note(part, line);
        }
    }

    void step_field(const std::string& step) {
        if (step == "begin") fields_.emplace_back();
        if (step == "separate" && !fields_.empty()) fields_.back().shows_result = true;
        if (step == "end" && !fields_.empty()) fields_.pop_back();
    }

    /// Each note is taken once, so that none can hold itself.
    void read_note(Xml reference, Line& line) {
        const auto note = notes_.extract(cat(reference.name(), reference["id"]));
        if (note.empty()) return;
        if (reference.name() == "commentReference") return line.runs.push_back({comment_of(note.mapped())});
        if (part_ != "document") return line.runs.push_back({text_node(cat(" (", trim(note.mapped().text()), ')'))});
        part_ = cat(note.mapped().name(), 's');
        line.runs.push_back({{Note{}, blocks_in(note.mapped())}});
        part_ = "document";
    }

    void read_drawing(Xml drawing, Line& line) {
        constexpr double units_per_point = 12'700;
        const std::string id = drawing.find("blip") ? drawing.find("blip")["embed"] + drawing.find("blip")["link"]
                                                    : drawing.find("imagedata")["id"];
        const std::string& target = relations_[part_ + id];
        if (const Xml box = drawing.find("txbxContent"))
            read_blocks(box, line.after);
        else if (!id.empty())
            line.runs.push_back({package_.picture(
                target.starts_with('/') ? target.substr(1) : "word/" + target, drawing.find("docPr")["descr"],
                drawing.find("extent").number("cx", 0) / units_per_point, script_.about)});
        else if (drawing.find("rect")["hr"] == "t")
            line.after.push_back({{SceneBreak{}}});
        else
            line.runs.push_back({package_.leave_out("a drawn shape or a chart")});
    }

    Package& package_;
    DocxStyles styles_;
    Typescript script_;
    std::map<std::string, Xml> notes_;
    std::map<std::string, std::string> relations_; // by part and id
    std::string part_ = "document";
    std::vector<Field> fields_;
    Runs carried_;
};

} // namespace

Typescript read_docx(Package& package) { return DocxReader(package).run(); }

} // namespace tabook
