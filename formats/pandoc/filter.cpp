#include "formats/pandoc/filter.hpp"

#include "filter/base/text.hpp"
#include "filter/pandoc/headings.hpp"
#include "formats/compose/chapter.hpp"
#include "formats/markdown/flatten.hpp"
#include "formats/pandoc/placing.hpp"

#include <algorithm>
#include <array>

namespace tabook {
namespace {

using draft::element;
using draft::hole_key;
using draft::Json;
using draft::pandoc_id_key;

template <class... Items> Json list(Items&&... items) {
    Json made = Json::array();
    (made.push_back(std::forward<Items>(items)), ...);
    return made;
}

Json attributes_json(const Attributes& attributes = {}) {
    return list(attributes.id, attributes.classes, attributes.pairs);
}

std::string dumped(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

class JsonWriter {
  public:
    JsonWriter(const std::vector<Json>& foreign, std::string_view format) : foreign_(foreign), format_(format) {}

    /// Headings that are no sections get their own ids back, and links follow them.
    void restore_ids(Nodes& blocks) {
        walk(blocks, [&](Node& node) {
            auto* heading = node.as<Heading>();
            const std::string* own =
                heading != nullptr ? find_value(heading->attributes.pairs, pandoc_id_key) : nullptr;
            if (own == nullptr) return;
            if (!own->starts_with("section-"))
                restored_['#' + std::exchange(heading->attributes.id, *own)] = '#' + *own;
            std::erase_if(heading->attributes.pairs, [](const auto& pair) { return pair.first == pandoc_id_key; });
        });
    }

    Json write(const Nodes& nodes) {
        Json out = Json::array();
        for (const Node& node : nodes) std::visit([&](const auto& kind) { add(kind, node, out); }, node.kind);
        return out;
    }

  private:
    /// What Pandoc's document had of these is foreign, and tabook words nothing with them.
    template <OneOf<NoteMark, Quote, List, Item, SceneBreak, Row, Cell, CodeBlock, RiddleBlock, Rule, Unsafe> Kind>
    static void add(const Kind& /*kind*/, const Node& node, Json& /*out*/) {
        unexpected_node(node, "the writer of Pandoc's JSON");
    }
    void add(const Element& span, const Node& node, Json& out) {
        out.push_back(element("Span", list(attributes_json(attributes_from(span.attributes)), write(node.children))));
    }
    /// In a hint.
    static void add(const Code& code, const Node& /*node*/, Json& out) {
        out.push_back(element("Code", list(attributes_json(), code.text)));
    }
    void add(const Image& image, const Node& node, Json& out) {
        out.push_back(element("Image", list(attributes_json(), write(node.children), list(image.url, image.title))));
    }
    static void add(const Numeral& number, const Node& /*node*/, Json& out) {
        out.push_back(element("Str", number.text));
    }
    static void add(const LineBreak& /*kind*/, const Node& /*node*/, Json& out) { out.push_back(element("LineBreak")); }
    void add(const Note& /*kind*/, const Node& node, Json& out) {
        out.push_back(element("Note", write(node.children)));
    }
    void add(const Paragraph& kind, const Node& node, Json& out) {
        out.push_back(element(kind.tight ? "Plain" : "Para", write(node.children)));
    }

    static void add(const Text& text, const Node& /*node*/, Json& out) {
        for (std::string_view rest = text.text; !rest.empty();) {
            const std::string_view word = rest.substr(0, rest.find_first_of(" \n"));
            out.push_back(word.empty() ? element(rest[0] == ' ' ? "Space" : "SoftBreak") : element("Str", word));
            rest.remove_prefix(std::max<std::size_t>(word.size(), 1));
        }
    }

    void add(const Styled& styled, const Node& node, Json& out) {
        constexpr std::array types{"Emph",        "Strong",    "Strikeout", "Underline",
                                   "Superscript", "Subscript", "SmallCaps", "Emph"};
        out.push_back(element(types.at(static_cast<std::size_t>(styled.style)), write(node.children)));
    }

    void add(const Link& link, const Node& node, Json& out) {
        const auto restored = restored_.find(link.url);
        out.push_back(
            element("Link", list(attributes_json(attributes_from(link.attributes)), write(node.children),
                                 list(restored == restored_.end() ? link.url : restored->second, link.title))));
    }

    static void add(const Anchor& anchor, const Node& /*node*/, Json& out) {
        out.push_back(element("Span", list(attributes_json({anchor_id(anchor.number)}), list())));
    }

    void add(const Heading& heading, const Node& node, Json& out) {
        out.push_back(
            element("Header", list(heading.level, attributes_json(heading.attributes), write(node.children))));
    }

    void add(const Div& div, const Node& node, Json& out) {
        Json blocks = write(node.children);
        if (!node.children.empty() && node.children[0].is<Anchor>())
            blocks[0] = element("Plain", list(Json(blocks[0])));
        out.push_back(element("Div", list(attributes_json(div.attributes), std::move(blocks))));
    }

    void add(const PageBreak& page_break, const Node& /*node*/, Json& out) {
        if (among(format_, "latex beamer pdf"))
            out.push_back(element("RawBlock", list("latex", cat("\\pagebreak[", page_break.strength, ']'))));
        else if (format_ == "docx" && page_break.strength == PageBreak::forced)
            out.push_back(element("RawBlock", list("openxml", R"(<w:p><w:r><w:br w:type="page"/></w:r></w:p>)")));
    }

    /// One of tabook's own: the letters, a stat block or the adventure sheet.
    void add(const Table& table, const Node& node, Json& out) {
        Json heads = list();
        Json rows = list();
        for (const Node& row : node.children) {
            Json cells = list();
            for (const Node& cell : row.children)
                cells.push_back(list(attributes_json(), element("AlignDefault"), 1, 1, write(cell.children)));
            (row.as<Row>()->header ? heads : rows).push_back(list(attributes_json(), std::move(cells)));
        }
        const Json columns(
            table.columns.size(),
            list(element("AlignCenter"), element("ColWidth", 0.95 / static_cast<double>(table.columns.size()))));
        const Json no_rows = list(attributes_json(), list());
        out.push_back(element("Table", list(attributes_json(), list(nullptr, list()), columns,
                                            list(attributes_json(), std::move(heads)),
                                            list(list(attributes_json(), 0, list(), std::move(rows))), no_rows)));
    }

    void add(const Foreign& foreign, const Node& node, Json& out) {
        Json made = foreign_.at(foreign.index);
        fill_holes(made, node.children);
        out.push_back(std::move(made));
    }

    void fill_holes(Json& value, const Nodes& fillings) {
        if (value.is_object() && value.contains(hole_key))
            value = write(fillings.at(value[hole_key].get<std::size_t>()).children);
        else if (value.is_structured())
            for (Json& part : value) fill_holes(part, fillings);
    }

    const std::vector<Json>& foreign_;
    std::string_view format_;
    std::map<std::string, std::string> restored_;
};

} // namespace

std::string make_pandoc_json(const Job& job, draft::PandocDocument document, std::string_view format) {
    // Pandoc copies metadata into DOCX and others.
    for (const Assignment& each : document.settings)
        if (is_private_key(each.key)) document.meta.erase(each.key);
    document.meta.erase("secret");
    if (job.book.game)
        for (const char* key : {"sheet", "follows", "carry"}) document.meta.erase(key);
    Json mapping = Json::object();
    for (std::size_t i = 0; i < job.numbers.size(); ++i)
        mapping['#' + job.book.sections[i].name] = element("MetaString", cat(job.numbers[i]));
    document.meta["pangamebook-mapping"] = element("MetaMap", std::move(mapping));

    Nodes blocks = flatten(job);
    JsonWriter writer(document.foreign, format);
    writer.restore_ids(blocks);
    // Block by block, as a whole book's words would fill the memory as objects.
    std::vector<std::string> written;
    bool wraps = false;
    for (Node& block : blocks) {
        Json values = writer.write(only(std::move(block)));
        wraps = place_pictures_for(format, values) || wraps;
        for (const Json& value : values) written.push_back(dumped(value));
    }
    if (wraps && among(format, "latex pdf")) load_wrapfig(document.meta);
    if (wraps && among(format, "docx odt rtf"))
        job.diagnostics.add(Problem::ignored, {}, cat("Pandoc lets no text flow round a picture in ", format),
                            "set the picture's wrapping in the word processor");
    return cat(R"({"blocks":[)", join(written, ","), R"(],"meta":)", dumped(document.meta), R"(,"pandoc-api-version":)",
               dumped(document.version), "}\n");
}

} // namespace tabook
