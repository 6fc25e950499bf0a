#include "formats/pandoc/filter.hpp"

#include "filter/base/text.hpp"
#include "filter/pandoc/headings.hpp"
#include "formats/compose/chapter.hpp"
#include "formats/markdown/flatten.hpp"

#include <algorithm>
#include <array>

namespace tabook {
namespace {

using draft::hole_key;
using draft::Json;
using draft::pandoc_id_key;

Json element(std::string_view type) { return Json::object_t{{"t", type}}; }

Json element(std::string_view type, Json content) {
    Json made = element(type);
    made["c"] = std::move(content);
    return made;
}

template <class... Items> Json list(Items&&... items) {
    Json made = Json::array();
    (made.push_back(std::forward<Items>(items)), ...);
    return made;
}

Json attributes_json(const Attributes& attributes = {}) {
    return list(attributes.id, attributes.classes, attributes.pairs);
}

void write_string(std::string_view text, std::string& out) {
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c < 0x7F && c != '"' && c != '\\'; }))
        append(out, '"', text, '"');
    else
        out += Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// As Json::dump, but a binary value holds JSON that is written already.
void write_json(const Json& value, std::string& out) {
    if (value.is_binary()) return static_cast<void>(out.append(value.get_binary().begin(), value.get_binary().end()));
    if (value.is_string()) return write_string(value.get_ref<const std::string&>(), out);
    if (!value.is_structured()) return append(out, value.dump());
    out += value.is_array() ? '[' : '{';
    for (auto each = value.begin(); each != value.end(); ++each) {
        if (each != value.begin()) out += ',';
        if (value.is_object()) {
            write_string(each.key(), out);
            out += ':';
        }
        write_json(*each, out);
    }
    out += value.is_array() ? ']' : '}';
}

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

    /// Words and spaces are most of a document, so a run of them is written out at once, as one binary value.
    static void add(const Text& text, const Node& /*node*/, Json& out) {
        std::string run;
        for (std::string_view rest = text.text; !rest.empty();) {
            const auto gap = static_cast<std::size_t>(
                std::ranges::find_if(rest, [](char c) { return c == ' ' || c == '\n'; }) - rest.begin());
            append(run, run.empty() ? "" : ",",
                   gap > 0          ? R"({"t":"Str","c":)"
                   : rest[0] == ' ' ? R"({"t":"Space")"
                                    : R"({"t":"SoftBreak")");
            if (gap > 0) write_string(rest.substr(0, gap), run);
            run += '}';
            rest.remove_prefix(std::max<std::size_t>(gap, 1));
        }
        if (!run.empty()) out.push_back(Json::binary({run.begin(), run.end()}));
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
    if (job.book.game) document.meta.erase("sheet");
    Json mapping = Json::object();
    for (std::size_t i = 0; i < job.numbers.size(); ++i)
        mapping['#' + job.book.sections[i].name] = element("MetaString", cat(job.numbers[i]));
    document.meta["pangamebook-mapping"] = element("MetaMap", std::move(mapping));

    Nodes blocks = flatten(job);
    JsonWriter writer(document.foreign, format);
    writer.restore_ids(blocks);
    Json out;
    out["pandoc-api-version"] = std::move(document.version);
    out["meta"] = std::move(document.meta);
    out["blocks"] = writer.write(blocks);
    std::string text;
    write_json(out, text);
    return text + '\n';
}

} // namespace tabook
