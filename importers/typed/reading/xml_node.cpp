#include "importers/typed/reading/xml_node.hpp"

#include "filter/base/diagnostic.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <libxml/HTMLparser.h>
#include <libxml/SAX2.h>

#include <algorithm>

namespace tabook {
namespace {

constexpr int deepest_tags = 250; // libxml2 itself gives up a little deeper

using XmlParser = Handle<xmlParserCtxt, xmlFreeParserCtxt>;

void require_few_tags(std::string_view text, const std::string& file) {
    if (static_cast<std::size_t>(std::ranges::count(text, '<')) > limits::xml_tags)
        refuse_size({}, cat(file, " has more than ", count_of(limits::xml_tags, "tag")), "split it");
}

/// Stops a parser that has come too deep, and notes that in its `_private`.
bool stops_too_deep(void* context) {
    auto* parser = static_cast<xmlParserCtxt*>(context);
    if (parser->nodeNr < deepest_tags) return false;
    parser->_private = parser;
    xmlStopParser(parser);
    return true;
}

/// libxml2 hands back what it has read so far, where it stops at one of its own limits.
void require_all_read(const xmlParserCtxt& parser, const std::string& file) {
    if (parser._private != nullptr)
        refuse_size({}, cat(file, " is nested more than ", deepest_tags, " deep"),
                    "close some of its lists, tables or tags");
    if (parser.errNo == XML_ERR_NO_MEMORY) refuse_size({}, file + " has a paragraph of more than 10 MB", "split it");
}

void gather_words(Xml node, std::string& out) {
    if (node.is_text()) out += node.text();
    for (const Xml each : node.children()) {
        gather_words(each, out);
        if (among(each.name(), "p h s tab br cr line-break div li td th h1 h2 h3 h4 h5 h6 option")) out += ' ';
    }
}

} // namespace

std::string_view Xml::name() const {
    return node_ != nullptr && node_->type == XML_ELEMENT_NODE ? xml::view(node_->name) : "";
}

bool Xml::is_text() const {
    return node_ != nullptr && (node_->type == XML_TEXT_NODE || node_->type == XML_CDATA_SECTION_NODE);
}

std::string Xml::comment() const {
    return node_ != nullptr && node_->type == XML_COMMENT_NODE ? printable(xml::view(node_->content)) : "";
}

const xmlAttr* Xml::attribute(std::string_view key) const {
    for (const xmlAttr* each = name().empty() ? nullptr : node_->properties; each != nullptr; each = each->next)
        if (xml::view(each->name) == key) return each;
    return nullptr;
}

std::string Xml::operator[](std::string_view key) const {
    const xmlAttr* found = attribute(key);
    return found == nullptr ? "" : printable(xml::value_of(found));
}

int Xml::number(std::string_view key, int otherwise) const {
    constexpr int most = 100'000'000;
    return static_cast<int>(std::clamp<long long>(parse_integer((*this)[key]).value_or(otherwise), -most, most));
}

std::vector<Xml> Xml::children() const {
    std::vector<Xml> all;
    for (const xmlNode* each = name().empty() ? nullptr : node_->children; each != nullptr; each = each->next)
        all.emplace_back(each);
    return all;
}

Xml Xml::child(std::string_view name) const {
    for (const xmlNode* each = this->name().empty() ? nullptr : node_->children; each != nullptr; each = each->next)
        if (Xml(each).name() == name) return Xml(each);
    return Xml();
}

Xml Xml::find(std::string_view name) const {
    for (const Xml each : children())
        if (const Xml found = each.name() == name ? each : each.find(name)) return found;
    return Xml();
}

std::string Xml::text() const {
    if (is_text()) return nfc(printable(xml::view(node_->content)));
    std::string all;
    gather_words(*this, all);
    return all;
}

xml::Document parse_xml(std::string_view text, const std::string& file) {
    require_few_tags(text, file);
    const XmlParser parser(xmlNewParserCtxt());
    if (!parser) throw std::bad_alloc();
    parser->sax->startElementNs = [](void* context, auto... tag) {
        if (!stops_too_deep(context)) xmlSAX2StartElementNs(context, tag...);
    };
    xml::Document document(
        xmlCtxtReadMemory(parser.get(), text.data(), static_cast<int>(text.size()), nullptr, nullptr,
                          XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_COMPACT));
    require_all_read(*parser, file);
    // No word processor declares entities, and their words would be lost, as none is expanded.
    if (document && document->intSubset != nullptr && document->intSubset->entities != nullptr) document.reset();
    return document;
}

xml::Document parse_html(std::string_view text, const std::string& file) {
    require_few_tags(text, file);
    const XmlParser parser(htmlNewParserCtxt());
    if (!parser) throw std::bad_alloc();
    parser->sax->startElement = [](void* context, auto... tag) {
        if (!stops_too_deep(context)) xmlSAX2StartElement(context, tag...);
    };
    xml::Document document(htmlCtxtReadMemory(
        parser.get(), text.data(), static_cast<int>(text.size()), nullptr, "UTF-8",
        HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC));
    require_all_read(*parser, file);
    return document;
}

} // namespace tabook
