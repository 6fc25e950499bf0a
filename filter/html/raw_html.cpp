#include "filter/html/raw_html.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/saved.hpp"
#include "filter/base/text.hpp"
#include "filter/base/xml.hpp"
#include "filter/draft/pairing.hpp"
#include "filter/draft/tracing.hpp"
#include "filter/html/elements.hpp"
#include "filter/html/nesting.hpp"

#include <libxml/HTMLparser.h>
#include <libxml/HTMLtree.h>

#include <algorithm>
#include <map>

namespace tabook::draft {
namespace {

// While libxml2 reads the tags, each node between them is its index between these two noncharacters.
constexpr std::string_view stand_in_open = "\uFDD0";
constexpr std::string_view stand_in_close = "\uFDD1";

/// Elements that are dropped with all that they hold.
constexpr std::string_view opaque_tags =
    "script style iframe object embed applet svg math template textarea select title canvas audio video link meta base";

/// Reads one run of sibling nodes, some of which are raw HTML.
class HtmlReader {
  public:
    HtmlReader(Nodes siblings, const HtmlContext& context) : siblings_(std::move(siblings)), context_(context) {}

    Nodes run() {
        std::string html = "<html><body><div>";
        for (std::size_t i = 0; i < siblings_.size(); ++i) {
            if (const auto* raw = siblings_[i].as<RawHtml>()) {
                html += raw->text;
                raw_places_.push_back(siblings_[i].place);
            } else {
                append(html, stand_in_open, i, stand_in_close);
            }
        }
        place_ = raw_places_.front().part(0, 0);
        find_runs();
        count_open_tags(html);
        left_open_["div"] -= std::min<std::size_t>(left_open_["div"], 1); // our own
        const xml::Document document(htmlReadMemory(html.data(), static_cast<int>(html.size()), nullptr, "UTF-8",
                                                    HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                                                        HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC));
        Nodes nodes;
        if (document) add_children(reinterpret_cast<xmlNode*>(document.get()), nodes, 0);
        // What a broken tag swallowed is still the author's text.
        for (Node& node : siblings_)
            if (!node.is<RawHtml>()) push(nodes, std::move(node));
        return nodes;
    }

  private:
    /// libxml2 takes quadratic time over very many open tags.
    void count_open_tags(std::string_view html) {
        std::size_t depth = 0;
        for (std::size_t at = html.find('<'); at != npos; at = html.find('<', at + 1)) {
            const bool closes = html.substr(at).starts_with("</");
            const std::string_view rest = html.substr(at + (closes ? 2 : 1), 40);
            const std::string tag = ascii_lower(rest.substr(0, rest.find_first_of(" \t\n/>")));
            if (tag.empty() || !is_alpha(tag[0]) || among(tag, "br hr img p li td th tr dt dd input option")) continue;
            if (!closes) {
                ++left_open_[tag];
                ++depth;
            } else if (left_open_[tag] > 0) {
                --left_open_[tag];
                --depth;
            }
            if (depth > 10 * limits::nesting) refuse_nesting(place_);
        }
    }

    void find_runs() {
        for (std::size_t i = 0; i < siblings_.size(); ++i) {
            if (!siblings_[i].is<RawHtml>()) continue;
            const Place own = siblings_[i].place;
            if (i == 0 || !siblings_[i - 1].is<RawHtml>()) runs_[i] = own;
            Place& run = runs_.rbegin()->second;
            if (run.file == own.file && run.offset <= own.offset) run = run.through(own);
        }
    }

    /// A text of the raw HTML that follows the last stand-in.
    Text trace(std::string_view text) {
        const auto run = runs_.find(after_stand_in_);
        if (run == runs_.end() || trim(text).empty()) return {std::string(text)};
        return traced(text, context_.sources.text_at(run->second), run->second, traced_, Syntax::html);
    }

    /// Where the tag that begins at `tag` has an attribute's value.
    [[nodiscard]] Place place_of_value(Place tag, std::string_view value) const {
        constexpr std::size_t longest_tag = 2000;
        const std::string_view text = context_.sources.text_at(tag.part(0, longest_tag));
        return context_.sources.find_word(tag.part(0, std::min(text.find('>'), text.size())), value);
    }

    /// The place of the next `mark` in the raw HTML's source: libxml2 knows only the lines of its own input.
    Place find(std::string_view mark) {
        for (std::size_t i = raw_; i < raw_places_.size() && i < raw_ + 64 && place_.known(); ++i) {
            const Place raw = raw_places_[i];
            const std::size_t from = i == raw_ ? place_.end() : raw.offset;
            const std::string_view source = context_.sources[raw.file].text().substr(0, raw.end());
            for (std::size_t at = source.find(mark[0], from); at != npos; at = source.find(mark[0], at + 1)) {
                if (ascii_lower(source.substr(at, mark.size())) != mark) continue;
                raw_ = i;
                return place_ = Place{raw.file}.part(at, mark.size());
            }
        }
        return place_;
    }

    /// Calls `text` and `node` for the pieces of a text that holds stand-ins.
    void unpack(std::string_view packed, const auto& text, const auto& node) {
        for (std::size_t open = packed.find(stand_in_open); open != npos; open = packed.find(stand_in_open)) {
            text(packed.substr(0, open));
            packed.remove_prefix(open + stand_in_open.size());
            const std::size_t close = packed.find(stand_in_close);
            const auto index = static_cast<std::size_t>(parse_integer(packed.substr(0, close)).value_or(-1));
            if (close == npos || index >= siblings_.size() || siblings_[index].is<RawHtml>()) continue;
            after_stand_in_ = index + 1;
            traced_ = 0;
            node(std::exchange(siblings_[index], Node{RawHtml{}}));
            packed.remove_prefix(close + stand_in_close.size());
        }
        text(packed);
    }

    /// Uses up the stand-ins, which `run` would otherwise put back as swallowed text.
    void discard(std::string_view packed) {
        const auto ignore = [](const auto&) {};
        unpack(packed, ignore, ignore);
    }

    void add_text(std::string_view packed, Nodes& out) {
        const auto text = [&](std::string_view piece) {
            Nodes nodes = with_brackets(trace(printable(piece)), place_);
            for (Node& node : nodes)
                if (const auto* bracket = node.as<Bracket>()) node.place = find(bracket->opens ? "[" : "]");
            push_all(out, std::move(nodes));
        };
        unpack(packed, text, [&](Node node) { push(out, std::move(node)); });
    }

    /// An element as the author wrote it, as near as can be told.
    std::string dump(xmlNode* element) {
        const xml::Buffer buffer(xmlBufferCreate());
        xmlOutputBuffer* output = xmlOutputBufferCreateBuffer(buffer.get(), nullptr);
        htmlNodeDumpFormatOutput(output, element->doc, element, "UTF-8", 0);
        xmlOutputBufferClose(output);
        std::string html;
        unpack(
            xml::view(xmlBufferContent(buffer.get())), [&](std::string_view piece) { html += piece; },
            [&](Node node) { html += plain_text(only(std::move(node))); });
        for (const auto& [smart, typed] : Pairs{{"“", "\""}, {"”", "\""}, {"‘", "'"}, {"’", "'"}, {"–", "--"}})
            if (!contains(xml::view(xmlBufferContent(buffer.get())), smart)) html = replace_all(html, smart, typed);
        return html;
    }

    void add_children(xmlNode* parent, Nodes& out, std::size_t depth) {
        for (xmlNode* child = parent->children; child != nullptr; child = child->next) {
            if (child->type == XML_TEXT_NODE) add_text(xml::view(child->content), out);
            if (child->type == XML_COMMENT_NODE) discard(xml::view(child->content));
            if (child->type == XML_ELEMENT_NODE) add_element(child, out, depth);
        }
    }

    void warn(Place place, const std::string& what) {
        if (!context_.unsafe)
            context_.diagnostics.add(Problem::unsafe_html, place, cat(what, " is dropped"),
                                     "write \\< if this is text; --unsafe-html keeps such HTML on the site");
    }

    void add_element(xmlNode* element, Nodes& out, std::size_t depth) {
        HtmlTag tag{ascii_lower(xml::view(element->name))};
        const bool wrapper = tag.name == "div" && !past_wrapper_;
        if (wrapper) past_wrapper_ = true;
        if (wrapper || among(tag.name, "html head body")) return add_children(element, out, depth);
        tag.place = find("<" + tag.name);
        if (depth > limits::nesting) refuse_nesting(tag.place);
        if (among(tag.name, opaque_tags)) {
            warn(tag.place, cat("<", tag.name, ">"));
            if (std::string html = dump(element); context_.unsafe)
                out.push_back({Unsafe{std::move(html)}, {}, tag.place});
            return;
        }

        const bool known = is_known_tag(tag.name);
        std::string unsafe; // attributes for the site alone
        for (const xmlAttr* attribute = element->properties; attribute != nullptr; attribute = attribute->next) {
            const std::string key = ascii_lower(xml::view(attribute->name));
            const std::string value = printable(xml::value_of(attribute));
            const bool scripted = key.starts_with("on") || (context_.unsafe && key.starts_with("data-"));
            if (known && scripted) warn(tag.place, cat("the attribute ", key));
            if (key == "href" || key == "src") tag.address = place_of_value(tag.place, value);
            if (!scripted) tag.attributes.emplace_back(key, value);
            if (!known || scripted || key == "id") append(unsafe, ' ', key, "=\"", escape_html(value), '"');
        }
        if (!known) warn(tag.place, cat("the tag <", tag.name, ">"));
        if (left_open_[tag.name] > 0 && editions_of(tag, context_.diagnostics) != Editions{})
            context_.diagnostics.add(
                Problem::unclosed, tag.place,
                cat("this <", tag.name, "> is not closed, so what follows it may be in every edition"),
                cat("end it with </", tag.name, "> within its paragraph, or for a block within its section"));

        Nodes children;
        add_children(element, children, depth + 1);
        Nodes made = convert_element(tag, std::move(children), context_.diagnostics);

        const bool wrap = context_.unsafe && (!known || !unsafe.empty());
        const bool block = known && std::ranges::any_of(made, [](const Node& node) { return is_block(node); });
        const std::string name = !known ? tag.name : block ? "div" : "span";
        if (wrap) out.push_back({Unsafe{cat('<', name, unsafe, '>')}, {}, tag.place});
        push_all(out, std::move(made));
        if (wrap && name != "input") out.push_back({Unsafe{cat("</", name, '>')}, {}, tag.place});
    }

    Nodes siblings_;
    const HtmlContext& context_;
    std::vector<Place> raw_places_;
    std::map<std::string, std::size_t> left_open_;
    std::map<std::size_t, Place> runs_; // of raw siblings, by the index of the first
    std::size_t after_stand_in_ = 0;
    std::size_t traced_ = 0; // within that run
    std::size_t raw_ = 0;
    Place place_;
    bool past_wrapper_ = false;
};

/// Returns whether `nodes` changed in a way that their parent must put in order.
bool read_html(Nodes& nodes, const HtmlContext& context) {
    bool changed = false;
    for (Node& node : nodes) {
        if (!read_html(node.children, context)) continue;
        if (node.is<Heading>() || node.is<Image>() || node.is<Brackets>())
            node.children = as_inlines(std::move(node.children));
        else if (node.is<Note>() || (is_block(node) && !node.is<Paragraph>()))
            node.children = as_blocks(std::move(node.children), node.is<Cell>());
        else
            changed = true;
    }
    if (std::ranges::none_of(nodes, &Node::is<RawHtml>)) return changed;
    nodes = HtmlReader(std::move(nodes), context).run();
    pair_brackets(nodes);
    return true;
}

} // namespace

void read_html_blocks(Nodes& blocks, const HtmlContext& context) {
    if (read_html(blocks, context)) blocks = as_blocks(std::move(blocks), false);
}

void read_html_inlines(Nodes& inlines, const HtmlContext& context) {
    if (read_html(inlines, context)) inlines = as_inlines(std::move(inlines));
}

} // namespace tabook::draft
