#include "formats/docx/body.hpp"

#include "filter/base/text.hpp"
#include "filter/base/xml.hpp"
#include "filter/collate/copy.hpp"
#include "formats/docx/editors_copy.hpp"

#include <libxml/xmlwriter.h>

#include <algorithm>

namespace tabook {
namespace {

constexpr double text_width = 450; // in points: A4, or nearly Letter, less the margins of document.xml
constexpr int twips_per_point = 20;

class XmlWriter {
  public:
    using Fields = std::initializer_list<std::pair<const char*, std::string>>;

    XmlWriter() { xmlBufferSetAllocationScheme(buffer_.get(), XML_BUFFER_ALLOC_DOUBLEIT); }

    void open(const char* name, Fields attributes = {}) {
        require(xmlTextWriterStartElement(writer_.get(), bytes_in(name)));
        for (const auto& [key, value] : attributes)
            require(xmlTextWriterWriteAttribute(writer_.get(), bytes_in(key), bytes_in(value)));
    }
    void close() { require(xmlTextWriterEndElement(writer_.get())); }
    void empty(const char* name, Fields attributes = {}) {
        open(name, attributes);
        close();
    }
    void value(const char* name, std::string value) { empty(name, {{"w:val", std::move(value)}}); }
    void text(const std::string& text) { require(xmlTextWriterWriteString(writer_.get(), bytes_in(text))); }
    void raw(const std::string& xml) { require(xmlTextWriterWriteRaw(writer_.get(), bytes_in(xml))); }

    std::string finish() {
        require(xmlTextWriterFlush(writer_.get()));
        return std::string(xml::view(xmlBufferContent(buffer_.get())));
    }

  private:
    static void require(int result) {
        if (result < 0) throw std::bad_alloc();
    }

    xml::Buffer buffer_{xmlBufferCreate()};
    Handle<xmlTextWriter, xmlFreeTextWriter> writer_{xmlNewTextWriterMemory(buffer_.get(), 0)};
};

class BodyWriter {
  public:
    BodyWriter(const Job& job, Renderer& render) : job_(job), render_(render) {}

    WordBody run(const Nodes& chapters) && {
        XmlWriter text;
        out_ = &text;
        blocks(chapters, {});
        XmlWriter notes;
        out_ = &notes;
        for (std::size_t i = 0; i < notes_.size(); ++i) {
            notes.open("w:footnote", {{"w:id", cat(i + 1)}});
            opens_note_ = true;
            blocks(notes_[i]->children, {"FootnoteText"});
            if (opens_note_ || notes_[i]->children.back().is<Table>()) paragraph({}, {"FootnoteText"});
            notes.close();
        }
        body_.text = text.finish();
        body_.notes = notes.finish();
        return std::move(body_);
    }

  private:
    struct Setting {
        std::string style{};
        int depth = 0;        // of lists
        std::size_t list = 0; // whose mark the paragraph has
        Align align = Align::none;
    };

    void blocks(const Nodes& nodes, const Setting& setting) {
        for (const Node& node : nodes) block(node, setting);
    }

    void block(const Node& node, Setting setting) {
        if (const auto* heading = node.as<Heading>()) return paragraph(node.children, {cat("Heading", heading->level)});
        if (node.is<Paragraph>()) return paragraph(node.children, setting);
        if (node.is<List>()) return list(node, setting);
        if (node.is<Table>()) return table(node);
        if (node.is<Quote>()) setting.style = "Quote";
        if (const auto* div = node.as<Div>(); div != nullptr && !div->attributes.classes.empty()) {
            if (setting.style == "Quote")
                setting.align = Align::centre;
            else
                setting.style = div->attributes.classes[0];
        }
        blocks(node.children, setting);
    }

    void list(const Node& node, Setting setting) {
        body_.lists.push_back(*node.as<List>());
        const std::size_t id = body_.lists.size();
        ++setting.depth;
        for (const Node& item : node.children)
            for (const Node& child : item.children)
                if (&child == item.children.data() && child.is<Paragraph>())
                    paragraph(child.children, {"ListParagraph", setting.depth, id});
                else
                    block(child, setting);
    }

    void table(const Node& node) {
        const std::vector<Align>& columns = node.as<Table>()->columns;
        const auto width =
            static_cast<std::size_t>(text_width * twips_per_point) / std::max<std::size_t>(columns.size(), 1);
        out_->open("w:tbl");
        out_->open("w:tblPr");
        out_->value("w:tblStyle", "TableGrid");
        out_->empty("w:tblW", {{"w:w", "5000"}, {"w:type", "pct"}});
        out_->close();
        out_->open("w:tblGrid");
        for (std::size_t i = 0; i < columns.size(); ++i) out_->empty("w:gridCol", {{"w:w", cat(width)}});
        out_->close();
        for (const Node& row : node.children) {
            const bool header = row.is<Row>() && row.as<Row>()->header;
            out_->open("w:tr");
            if (header) {
                out_->open("w:trPr");
                out_->empty("w:tblHeader");
                out_->close();
            }
            std::size_t column = 0;
            for (const Node& each : row.children) {
                cell(each, header, column < columns.size() ? columns[column] : Align::none);
                column += each.as<Cell>()->columns;
            }
            if (row.children.empty()) cell({Cell{}}, false, Align::none);
            out_->close();
        }
        out_->close();
        paragraph({}, {"TableText"}); // else it would run into a table that follows
    }

    void cell(const Node& node, bool header, Align align) {
        out_->open("w:tc");
        out_->open("w:tcPr");
        if (node.as<Cell>()->columns > 1) out_->value("w:gridSpan", cat(node.as<Cell>()->columns));
        if (header) out_->empty("w:shd", {{"w:val", "clear"}, {"w:fill", "F2F2F2"}});
        out_->close();
        const std::size_t before = paragraphs_;
        blocks(node.children, {.style = "TableText", .align = align});
        if (paragraphs_ == before) paragraph({}, {"TableText"});
        out_->close();
    }

    void paragraph(const Nodes& nodes, const Setting& setting) {
        constexpr int deepest_level = 8;
        constexpr int step = 24 * twips_per_point;
        ++paragraphs_;
        out_->open("w:p");
        out_->open("w:pPr");
        if (!setting.style.empty()) out_->value("w:pStyle", setting.style);
        if (setting.list != 0) {
            out_->open("w:numPr");
            out_->value("w:ilvl", cat(std::min(setting.depth - 1, deepest_level)));
            out_->value("w:numId", cat(setting.list));
            out_->close();
        } else if (setting.depth > 0) {
            out_->empty("w:ind", {{"w:left", cat(setting.depth * step)}});
        }
        if (setting.align > Align::left) out_->value("w:jc", setting.align == Align::centre ? "center" : "right");
        out_->close();
        if (opens_note_) {
            opens_note_ = false;
            run("FootnoteReference", 0, [&] { out_->empty("w:footnoteRef"); });
            after_space_ = false;
            words(" ", "", 0);
        }
        after_space_ = true;
        inlines(nodes, 0);
        out_->close();
    }

    void inlines(const Nodes& nodes, collate::Emphasis emphasis) {
        for (const Node& node : nodes) {
            if (const auto* text = node.as<Text>()) prose(*text, emphasis);
            if (const auto* code = node.as<Code>()) words(code->text, "WordedCode", emphasis);
            if (const auto* numeral = node.as<Numeral>()) words(numeral->text, "Worded", emphasis);
            if (const auto* styled = node.as<Styled>())
                inlines(node.children, emphasis | collate::bit_for(styled->style));
            if (node.is<LineBreak>()) run("", 0, [&] { out_->empty("w:br"); });
            if (node.is<Image>()) run("", 0, [&] { out_->raw(picture(node)); });
            if (node.is<Note>()) {
                notes_.push_back(&node);
                run("FootnoteReference", 0, [&] {
                    out_->empty("w:footnoteReference", {{"w:id", cat(notes_.size())}});
                });
            }
            if (node.is_one_of<LineBreak, Image, Note>()) after_space_ = node.is<LineBreak>();
            if (const auto* anchor = node.as<Anchor>(); anchor != nullptr && bookmarks_.insert(anchor->name).second) {
                out_->empty("w:bookmarkStart", {{"w:id", cat(bookmarks_.size())}, {"w:name", anchor->name}});
                out_->empty("w:bookmarkEnd", {{"w:id", cat(bookmarks_.size())}});
            }
            if (const auto* link = node.as<Link>()) {
                out_->open("w:hyperlink", {{"w:anchor", bookmark_of(job_.book.sections[link->target.index])}});
                inlines(node.children, emphasis);
                out_->close();
            }
        }
    }

    /// What has no origin in the source has a style of its own.
    void prose(const Text& text, collate::Emphasis emphasis) {
        std::size_t done = 0;
        for (auto origin = text.origins.begin(); origin != text.origins.end();) {
            const std::size_t from = origin->at;
            words(text.text.substr(done, from - done), "Worded", emphasis);
            for (done = from; origin != text.origins.end() && origin->at == done; ++origin) done += origin->size;
            words(text.text.substr(from, done - from), "", emphasis);
        }
        words(text.text.substr(done), "Worded", emphasis);
    }

    void words(std::string_view text, std::string_view style, collate::Emphasis emphasis) {
        std::string shown;
        for (const char c : text) {
            if (!is_space(c))
                shown += c;
            else if (!after_space_)
                shown += ' ';
            after_space_ = is_space(c);
        }
        if (shown.empty()) return;
        run(style, emphasis, [&] {
            out_->open("w:t", {{"xml:space", "preserve"}});
            out_->text(shown);
            out_->close();
        });
    }

    void run(std::string_view style, collate::Emphasis emphasis, const std::function<void()>& content) {
        const auto has = [&](Style kind) { return (emphasis & collate::bit_for(kind)) != 0; };
        out_->open("w:r");
        if (!style.empty() || emphasis != 0) {
            out_->open("w:rPr");
            if (!style.empty()) out_->value("w:rStyle", std::string(style));
            for (const auto& [kind, name] : {std::pair(Style::strong, "w:b"),
                                             {Style::strong, "w:bCs"},
                                             {Style::emphasis, "w:i"},
                                             {Style::emphasis, "w:iCs"},
                                             {Style::small_caps, "w:smallCaps"},
                                             {Style::strike, "w:strike"}})
                if (has(kind)) out_->empty(name);
            if (has(Style::underline)) out_->value("w:u", "single");
            if (has(Style::superscript) || has(Style::subscript))
                out_->value("w:vertAlign", has(Style::superscript) ? "superscript" : "subscript");
            out_->close();
        }
        content();
        out_->close();
    }

    std::string picture(const Node& node) {
        constexpr double units_per_point = 12'700;
        constexpr double points_per_pixel = 0.75;
        constexpr double tallest = 320;
        const Image& image = *node.as<Image>();
        const ImageInfo& info = job_.book.assets[image.asset].image.value();
        const double shape = info.width / info.height;
        const double asked = image.width.percent                               ? image.width.value / 100 * text_width
                             : image.width.value > 0                           ? image.width.value
                             : image.height.value > 0 && !image.height.percent ? image.height.value * shape
                                                                               : info.width * points_per_pixel;
        const double width = std::min({asked, text_width, tallest * shape}) * units_per_point;
        body_.pictures.insert(image.asset);
        return render_("docx/picture.xml", {{"id", cat(++drawings_)},
                                            {"asset", cat(image.asset)},
                                            {"description", plain_text(node.children)},
                                            {"width", decimal(width, 0)},
                                            {"height", decimal(width / shape, 0)}});
    }

    const Job& job_;
    Renderer& render_;
    WordBody body_;
    XmlWriter* out_ = nullptr;
    std::vector<const Node*> notes_;
    std::set<std::string> bookmarks_;
    std::size_t paragraphs_ = 0;
    std::size_t drawings_ = 0;
    bool after_space_ = true;
    bool opens_note_ = false;
};

} // namespace

WordBody word_body(const Nodes& chapters, const Job& job, Renderer& render) {
    return BodyWriter(job, render).run(chapters);
}

} // namespace tabook
