#include "filter/pandoc/document.hpp"

#include "filter/base/comments.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/saved.hpp"
#include "filter/base/text.hpp"
#include "filter/draft/attributes.hpp"
#include "filter/draft/braces.hpp"
#include "filter/draft/pairing.hpp"
#include "filter/model/address.hpp"
#include "filter/model/heading_names.hpp"
#include "filter/pandoc/braces.hpp"
#include "filter/resolve/crossing.hpp"

#include <algorithm>
#include <set>

namespace tabook::draft {
namespace {

constexpr std::string_view block_types = "Plain Para LineBlock CodeBlock RawBlock BlockQuote OrderedList BulletList "
                                         "DefinitionList Header HorizontalRule Table Figure Div Null Fence";
constexpr std::string_view inline_types =
    "Str Space SoftBreak LineBreak Emph Underline Strong Strikeout Superscript Subscript SmallCaps "
    "Quoted Cite Code Math RawInline Link Image Note Span Braces";

const std::string& string_in(const Json& value) { return value.get_ref<const std::string&>(); }

/// With --file-scope, Pandoc puts the name of its file before each id.
std::string without_file(const std::string& id) {
    for (const std::string_view ending : {".md__", ".markdown__", ".txt__"})
        if (const std::size_t at = id.find(ending); at != npos) return id.substr(at + ending.size());
    return id;
}

/// With --file-scope, some versions of Pandoc put each file in a div that has its name.
bool is_file(const Json& attributes) {
    const std::string& id = string_in(attributes.at(0));
    return attributes.at(1).empty() && !id.empty() && without_file(id + "__").empty();
}

Attributes attributes_in(const Json& value) {
    return {without_file(string_in(value.at(0))), value.at(1).get<std::vector<std::string>>(),
            value.at(2).get<Pairs>()};
}

std::vector<Assignment> settings_in(const Json& meta, Place place) {
    std::vector<Assignment> settings;
    for (const auto& [key, value] : meta.items()) {
        // Pandoc makes the pages here, so what describes a page, a site or a cover is its own business.
        if (find_setting(key) != nullptr && !concerns_filter(key)) continue;
        Assignment& assignment = settings.emplace_back(Assignment{.key = key, .place = place, .value_place = place});
        if (type_of(value) == "MetaMap") {
            assignment.shape = Setting::Shape::map;
            if (key == "sheet") assignment.entry = sheet_entry(value, place);
            for (const auto& [inner, text] : value.at("c").items())
                assignment.values.push_back(cat(inner, '=', text_in(text)));
        } else if (type_of(value) == "MetaList" && among(key, "follows carry")) {
            assignment.shape = Setting::Shape::list;
            for (const Json& item : value.at("c")) assignment.values.push_back(text_in(item, Markup::as_typed));
        } else if (const std::string text =
                       text_in(type_of(value) == "MetaList" && !value.at("c").empty() ? value["c"].back() : value);
                   !text.empty()) {
            assignment.values.push_back(text);
        }
    }
    return settings;
}

class JsonReader {
  public:
    JsonReader(PandocDocument& document, Sources& sources, Diagnostics& diagnostics)
        : document_(document), sources_(sources), diagnostics_(diagnostics) {}

    Place begin_place(const std::string& what) {
        place_ = Place{static_cast<std::uint32_t>(sources_.size())};
        sources_.push_back(Source::without_lines(printable(what)));
        return place_;
    }

    /// Notes the headings, and the ids of figures, spans and the like: links to those are Pandoc's own.
    void survey(const Json& value) {
        const std::string_view type = type_of(value);
        if (type == "Str" || type == "Space") return;
        if (among(type, "Span Image Figure Table CodeBlock Code Link"))
            foreign_ids_.insert('#' + string_in(value.at("c").at(0).at(0)));
        if (type == "Header") headings_.insert({text_in(value.at("c").at(2)), attributes_in(value["c"][1]).id});
        if (value.is_structured())
            for (const Json& part : value) survey(part);
    }

    /// Of `[[cave]]`, Pandoc makes a link in brackets.
    void drop_outer_brackets(Nodes& nodes) const {
        walk(nodes, [&](Node& node) {
            if (node.is<Brackets>() && node.children.size() == 1 && node.children[0].is<Link>() &&
                headings_.contains(plain_text(node.children)))
                node = Node(std::move(node.children[0]));
        });
    }

    Nodes read(Json& list) {
        Nodes nodes;
        for (Json& value : list) add(value, nodes);
        return nodes;
    }

  private:
    void add(Json& value, Nodes& out) {
        const std::string_view type = type_of(value);
        if (type == "Space" || type == "SoftBreak") return push(out, draft_text(type == "Space" ? " " : "\n", place_));
        if (type == "Str") return push_all(out, with_brackets({string_in(value.at("c"))}, place_));
        if (type == "Braces") return out.push_back({Braces{string_in(value.at("c"))}, {}, place_});
        if (type == "Fence" && value.at("c").is_string())
            return out.push_back({read_fence(string_in(value["c"]), true).value_or(Fence{}), {}, place_});
        if (type == "Fence") return out.push_back({Fence{attributes_in(value["c"])}, {}, place_});
        if (type == "Table" && opens_game_table(out)) return add_table(value.at("c"), out);
        if (type == "Link" && leads_to_book(string_in(value.at("c").at(2).at(0))))
            return out.push_back({Link{string_in(value["c"][2][0])}, read(value["c"][1]), place_});
        if (type == "Para" || type == "Plain")
            return out.push_back({Paragraph{type == "Plain"}, read(value.at("c")), place_});
        if (type == "Header") {
            Json& content = value.at("c");
            begin_place("under the heading " + quote(text_in(content.at(2))));
            return out.push_back(
                {Heading{std::clamp(content.at(0).get<int>(), 1, deepest_heading), attributes_in(content.at(1))},
                 read(content.at(2)), place_, editions_in(content.at(1))});
        }
        if (type == "Div" && is_file(value.at("c").at(0))) return push_all(out, read(value["c"].at(1)));
        if (type == "Div") {
            const Place place = place_;
            Attributes attributes = attributes_in(value.at("c").at(0));
            const Editions editions = editions_of(attributes, place, diagnostics_);
            return out.push_back({Div{std::move(attributes)}, read(value["c"].at(1)), place, editions});
        }
        if (type == "CodeBlock" && attributes_in(value.at("c").at(0)).has_class("riddle"))
            return out.push_back(
                {CodeBlock{"riddle", printable(string_in(value["c"].at(1)))}, {}, place_, editions_in(value["c"][0])});
        if (type == "Link" && is_wiki_link(value.at("c"))) return push_all(out, wiki_link(value["c"]));
        if (const std::string url = type == "Link" || type == "Image" ? string_in(value.at("c").at(2).at(0)) : "";
            url.starts_with('#') && !foreign_ids_.contains(url)) {
            if (type == "Image") push(out, draft_text("!", place_)); // "Run![cave]"
            const Node link{Link{'#' + without_file(url.substr(1)), string_in(value["c"][2].at(1))},
                            read(value["c"][1]), place_};
            return push_all(out, with_attributes(link, attributes_in(value["c"][0]), diagnostics_));
        }
        if (type == "Span" && attributes_in(value.at("c").at(0)).has_class("number") &&
            headings_.contains(text_in(value)))
            return push_all(out, with_brackets({cat('[', text_in(value), "]{.number}")}, place_));
        // Before a filter runs, Pandoc may have given up on "![cave]" as an image that it cannot fetch.
        if (type == "Span" && attributes_in(value.at("c").at(0)).has_class("image") &&
            headings_.contains(text_in(value)))
            return push_all(out, with_brackets({cat("![", text_in(value), ']')}, place_));
        if (type == "Span" && names_section(value.at("c")))
            return push_all(out, with_attributes({Link{'#' + text_in(value)}, {}, place_}, attributes_in(value["c"][0]),
                                                 diagnostics_));
        if (type.starts_with("Raw") && string_in(value.at("c").at(0)).starts_with("html")) {
            Json& html = value["c"].at(1);
            html = without_comments(string_in(html));
            if (trim(string_in(html)).empty()) return;
        }
        if (type.starts_with("Raw")) check_raw(string_in(value["c"].at(1)));
        add_foreign(value, out);
    }

    static bool leads_to_book(std::string_view url) {
        return contains(url, "#") && scheme_of(url).empty() && may_name_book(url.substr(0, url.find('#')));
    }

    /// Whether the latest fence opens a market, or one of the sheet's tables.
    static bool opens_game_table(const Nodes& blocks) {
        const auto last =
            std::find_if(blocks.rbegin(), blocks.rend(), [](const Node& node) { return node.is<Fence>(); });
        const Fence* fence = last == blocks.rend() ? nullptr : last->as<Fence>();
        return fence != nullptr && fence->attributes &&
               std::ranges::any_of(fence->attributes->pairs,
                                   [](const auto& pair) { return among(pair.first, "money table"); });
    }

    /// As one of tabook's own, so that its cells can be read. Its caption follows it.
    void add_table(Json& content, Nodes& out) {
        Node table{Table{std::vector(content.at(2).size(), Align::none)}, {}, place_};
        const auto add_rows = [&](Json& rows, bool header) {
            for (Json& row : rows) {
                Node& made = table.children.emplace_back(Node{Row{header}, {}, place_});
                for (Json& cell : row.at(1)) made.children.push_back({Cell{}, read(cell.at(4)), place_});
            }
        };
        add_rows(content.at(3).at(1), true);
        for (Json& body : content.at(4)) add_rows(body.at(3), false);
        add_rows(content.at(5).at(1), false);
        out.push_back(std::move(table));
        push_all(out, read(content.at(1).at(1)));
    }

    Editions editions_in(const Json& attributes) {
        return editions_of(attributes_in(attributes), place_, diagnostics_);
    }

    /// What the extensions `wikilinks_title_...` make of `[[cave]]`.
    static bool is_wiki_link(const Json& link) {
        return attributes_in(link.at(0)).has_class("wikilink") || link.at(2).at(1) == "wikilink";
    }

    /// The brackets that the author wrote.
    Nodes wiki_link(const Json& link) const {
        const std::string label = text_in(link.at(1));
        const std::string& target = string_in(link[2].at(0));
        return with_brackets({cat("[[", label == target ? "" : label + '|', target, "]]")}, place_);
    }

    /// `[cave]{.big}`.
    [[nodiscard]] bool names_section(const Json& span) const {
        const Attributes attributes = attributes_in(span.at(0));
        const std::string text = text_in(span.at(1));
        return (is_bare_name(text) || is_pin(text)) && headings_.contains(text) && attributes.id.empty() &&
               !attributes.has_class("underline") && find_value(attributes.pairs, "lang") == nullptr;
    }

    /// Pandoc hands a tag other than <div> and <span> on by itself, with no sign of what it holds.
    void check_raw(std::string_view html) {
        if (html.starts_with('<') &&
            (contains(html, "only-site") || contains(html, "only-epub") || contains(html, "not-print")))
            diagnostics_.add(Problem::unknown_attribute, place_,
                             cat("the filter cannot leave out what ", quote(trim(html)), " holds"),
                             "put the class on a ::: div or a [span]{.only-site}");
    }

    void add_foreign(Json& value, Nodes& out) {
        Node node{Foreign{0, among(type_of(value), block_types)}, {}, place_};
        if (among(type_of(value), "Span Image Link Code CodeBlock Table Figure"))
            node.editions = editions_in(value.at("c").at(0));
        if (type_of(value) == "Image") {
            Attributes attributes = attributes_in(value["c"][0]);
            take_placing(attributes, place_, diagnostics_); // for its errors; Pandoc keeps the attributes
        }
        // A figure's picture has the classes, and takes its caption along.
        if (const Json::json_pointer image("/c/2/0/c/0");
            type_of(value) == "Figure" && value.contains(image) && type_of(value[image]) == "Image")
            node.editions = node.editions & editions_in(value[image].at("c").at(0));
        if (value.is_object() && value.contains("c")) cut_holes(value["c"], node.children);
        node.as<Foreign>()->index = document_.foreign.size();
        document_.foreign.push_back(std::move(value));
        out.push_back(std::move(node));
    }

    void cut_holes(Json& value, Nodes& fillings) {
        const auto is_known = [](const Json& each) {
            return among(type_of(each), inline_types) || among(type_of(each), block_types);
        };
        if (value.is_array() && std::any_of(value.begin(), value.end(), is_known)) {
            fillings.push_back({Foreign{npos, among(type_of(value[0]), block_types)}, read(value), place_});
            value = {{hole_key, fillings.size() - 1}};
        } else if (value.is_structured()) {
            if (value.contains(hole_key)) throw Failure("the document holds a node that only tabook may write");
            for (Json& part : value) cut_holes(part, fillings);
        }
    }

    PandocDocument& document_;
    Sources& sources_;
    Diagnostics& diagnostics_;
    std::set<std::string> foreign_ids_;
    std::set<std::string> headings_;
    Place place_;
};

/// Pandoc writes each word and each space as an object of its own, and parsing those would be most of our time.
/// Only a word's text can end just before this, and no string can hold it, as its quotation marks are not escaped.
std::string with_words_joined(std::string_view json) {
    const std::size_t blocks = std::min(json.rfind(R"("blocks":[)"), json.size());
    return cat(json.substr(0, blocks), replace_all(json.substr(blocks), R"("},{"t":"Space"},{"t":"Str","c":")", " "));
}

void check_depth(std::string_view text) {
    constexpr std::size_t levels_a_node = 6;
    std::size_t depth = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '\\') ++at;
        if (c == '"') in_string = !in_string;
        if (!in_string && (c == ']' || c == '}') && depth > 0) --depth;
        if (!in_string && (c == '[' || c == '{')) ++depth;
        if (depth > levels_a_node * limits::nesting)
            refuse_size({}, cat("the document is nested more than ", limits::nesting, " deep"),
                        "close some of its lists, quotations or divs");
    }
}

} // namespace

std::string_view type_of(const Json& node) {
    const auto type = node.is_object() ? node.find("t") : node.end();
    return type != node.end() && type->is_string() ? std::string_view(type->get_ref<const std::string&>()) : "";
}

std::string text_in(const Json& value, Markup markup) {
    const std::string_view type = type_of(value);
    if (value.is_string()) return string_in(value);
    if (value.is_boolean()) return value.dump();
    if (among(type, "Space SoftBreak LineBreak")) return " ";
    std::string text;
    if (value.is_array())
        for (const Json& part : value) text += text_in(part, markup);
    else if (!type.empty() && value.contains("c"))
        text = text_in(among(type, "Code Math RawInline Quoted Span Link") ? value["c"].at(1) : value["c"], markup);
    if (markup == Markup::none) return type == "Quoted" ? cat("“", text, "”") : text;
    if (type == "Quoted") return cat('"', text, '"');
    if (type == "Emph") return cat('*', text, '*');
    return type == "Link" ? cat('[', text, ']') : text;
}

Json element(std::string_view type, Json content) {
    Json made = element(type);
    made["c"] = std::move(content);
    return made;
}

PandocDocument read_pandoc(std::string_view text, Sources& sources, Diagnostics& diagnostics) {
    const std::string joined = with_words_joined(text);
    check_depth(joined);
    PandocDocument document;
    try {
        Json json = Json::parse(joined);
        document.version = json.at("pandoc-api-version");
        document.meta = std::move(json.at("meta"));
        if (!document.meta.is_object() || !json.at("blocks").is_array())
            throw Failure("standard input is not a document of Pandoc's");
        if (document.version.at(0) != 1 || document.version.at(1) < 21)
            throw Failure(cat("this Pandoc speaks version ", document.version.dump(),
                              " of its JSON\ntabook-pandoc needs Pandoc 2.10 or later"));
        JsonReader reader(document, sources, diagnostics);
        document.settings = settings_in(document.meta, reader.begin_place("in the metadata"));
        reader.begin_place("before the first heading");
        reader.survey(json["blocks"]);
        const bool has_rules = type_of(document.meta.value("sheet", Json())) == "MetaMap";
        if (has_rules) restore_braces(json["blocks"]);
        document.blocks = reader.read(json["blocks"]);
        if (has_rules) pair_fences(document.blocks, diagnostics);
        pair_brackets(document.blocks);
        reader.drop_outer_brackets(document.blocks);
    } catch (const Json::exception& error) {
        const std::string_view what = error.what();
        throw Failure(
            cat("standard input is not Pandoc's JSON, or is cut short: ", what.substr(what.find(']') + 2, 160),
                "\nrun it as: pandoc --filter tabook-pandoc book.md -o book.docx"));
    }
    return document;
}

} // namespace tabook::draft
