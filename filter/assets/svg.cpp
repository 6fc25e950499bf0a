#include "filter/assets/svg.hpp"

#include "filter/base/attributes.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/xml.hpp"

#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include <algorithm>

namespace tabook {
namespace {

constexpr std::string_view svg_namespace = "http://www.w3.org/2000/svg";
constexpr std::string_view attribute_namespaces = "http://www.w3.org/1999/xlink http://www.w3.org/XML/1998/namespace";

struct Parsed {
    xml::Document document;
    std::string fault;
};

Parsed parse(std::string_view text) {
    const Handle<xmlParserCtxt, xmlFreeParserCtxt> parser(xmlNewParserCtxt());
    // Drawing programs name their namespaces and styles by entities. The parser stops at any other declaration, and at
    // one whose uses could add up to more than an SVG may hold.
    std::size_t longest = limits::svg_bytes / (1 + static_cast<std::size_t>(std::ranges::count(text, '&')));
    parser->_private = &longest;
    parser->sax->entityDecl = [](void* context, const xmlChar* name, int type, const xmlChar*, const xmlChar*,
                                 xmlChar* content) {
        auto* self = static_cast<xmlParserCtxt*>(context);
        const std::string_view value = xml::view(content);
        if (type == XML_INTERNAL_GENERAL_ENTITY && value.find_first_of("&<") == npos &&
            value.size() <= *static_cast<std::size_t*>(self->_private))
            return xmlSAX2EntityDecl(context, name, type, nullptr, nullptr, content);
        self->wellFormed = 0;
        xmlStopParser(self);
    };
    Parsed parsed{xml::Document(xmlCtxtReadMemory(
                      parser.get(), text.data(), static_cast<int>(text.size()), nullptr, nullptr,
                      XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_NOCDATA | XML_PARSE_NOENT)),
                  {}};
    const xmlError* error = xmlCtxtGetLastError(parser.get());
    if (!parsed.document)
        parsed.fault = parser->errNo == XML_ERR_USER_STOP || error == nullptr || error->message == nullptr
                           ? "it declares an XML entity that is external, nested or too long"
                           : cat("line ", error->line, ": ", trim(split(error->message, '\n')[0]));
    return parsed;
}

bool is_own_address(std::string_view url) {
    url = trim(url);
    if (url.starts_with('"') || url.starts_with('\'')) url.remove_prefix(1);
    return url.starts_with('#') || url.starts_with("data:font/") || url.starts_with("data:application/font") ||
           (url.starts_with("data:image/") && !url.starts_with("data:image/svg"));
}

bool style_reaches_out(std::string_view style) {
    const std::string lower = ascii_lower(style);
    for (std::size_t at = lower.find("url("); at != npos; at = lower.find("url(", at + 1))
        if (!is_own_address(std::string_view(lower).substr(at + 4))) return true;
    return contains(lower, "@import") || contains(lower, "image-set") || contains(lower, "\\");
}

std::string attribute(const xmlNode* element, std::string_view name) {
    for (const xmlAttr* each = element->properties; each != nullptr; each = each->next)
        if (xml::view(each->name) == name) return xml::value_of(each);
    return {};
}

/// What an element must be dropped as, or nothing.
std::string danger_of(const xmlNode* element) {
    const std::string name = ascii_lower(xml::view(element->name));
    const std::string animated = ascii_lower(trim(attribute(element, "attributeName")));
    std::string text;
    if (name == "style")
        for (const xmlNode* child = element->children; child != nullptr; child = child->next)
            text += xml::view(child->content);
    const bool unsafe = among(name, "script foreignobject handler listener iframe audio video") ||
                        style_reaches_out(text) || animated.ends_with("href") || animated.starts_with("on");
    return unsafe ? cat("<", xml::view(element->name), ">") : "";
}

void clean(xmlNode* element, std::string& dropped) {
    for (xmlAttr *each = element->properties, *next = nullptr; each != nullptr; each = next) {
        next = each->next;
        const std::string name = ascii_lower(xml::view(each->name));
        const std::string value = xml::value_of(each);
        const bool unsafe =
            name.starts_with("on") || name == "base" ||
            (name == "href" ? !is_own_address(value) : !name.starts_with("aria") && style_reaches_out(value));
        const bool foreign =
            each->ns != nullptr ? !among(xml::view(each->ns->href), attribute_namespaces) : contains(name, ":");
        if (unsafe && !foreign && dropped.empty()) dropped = cat("the attribute ", name);
        if (unsafe || foreign) xmlRemoveProp(each);
    }
    for (xmlNode *child = element->children, *next = nullptr; child != nullptr; child = next) {
        next = child->next;
        if (child->type == XML_TEXT_NODE) continue;
        const bool is_element = child->type == XML_ELEMENT_NODE;
        const std::string danger = is_element ? danger_of(child) : "";
        if (dropped.empty()) dropped = danger;
        if (is_element && danger.empty() && child->ns != nullptr && xml::view(child->ns->href) == svg_namespace &&
            xml::view(child->name) != "metadata") {
            clean(child, dropped);
        } else {
            xmlUnlinkNode(child);
            xmlFreeNode(child);
        }
    }
}

ImageInfo measure(const xmlNode* root) {
    constexpr double pixels_per_point = 96.0 / 72;
    const std::string box = replace_all(attribute(root, "viewBox"), ",", " ");
    const auto corners = split_words(box);
    const auto side = [&](std::size_t i, double otherwise) {
        const double value = corners.size() == 4 ? parse_decimal(corners[i]).value_or(0) : 0;
        return value > 0 ? value : otherwise;
    };
    const double ratio = std::clamp(side(2, 300) / side(3, 150), 1e-3, 1e3);
    double width = parse_length(attribute(root, "width"), "px").value_or(0) * pixels_per_point;
    double height = parse_length(attribute(root, "height"), "px").value_or(0) * pixels_per_point;
    if (width <= 0) width = height > 0 ? height * ratio : side(2, 300);
    if (height <= 0) height = width / ratio;
    return {ImageFormat::svg, std::clamp(width, 1.0, 1e6), std::clamp(height, 1.0, 1e6)};
}

} // namespace

CleanSvg clean_svg(const Asset& asset) {
    const std::string_view bytes = asset.bytes;
    if (!contains(bytes, "<svg") && !contains(bytes, ":svg"))
        throw bad_image(asset, "is not an image of a kind that tabook reads");
    if (bytes.size() > limits::svg_bytes)
        throw bad_image(asset, cat("is an SVG of more than ", limits::svg_bytes / limits::megabyte, " MB"));
    std::string text(bytes.substr(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size())));
    if (const std::size_t tag = text.find("<svg"); tag != npos && !contains(text, "xmlns="))
        text.insert(tag + 4, cat(" xmlns=\"", svg_namespace, "\""));
    const Parsed parsed = parse(text);
    if (!parsed.document) throw bad_image(asset, cat("is not a sound SVG (", parsed.fault, ")"));
    xmlNode* root = xmlDocGetRootElement(parsed.document.get());
    if (root == nullptr || xml::view(root->name) != "svg" || root->ns == nullptr ||
        xml::view(root->ns->href) != svg_namespace)
        throw bad_image(asset, "is not an image of a kind that tabook reads");

    CleanSvg svg{.info = measure(root)};
    clean(root, svg.dropped);
    const xml::Buffer buffer(xmlBufferCreate());
    xmlBufferSetAllocationScheme(buffer.get(), XML_BUFFER_ALLOC_DOUBLEIT);
    xmlNodeDump(buffer.get(), parsed.document.get(), root, 0, 0);
    svg.bytes = xml::view(xmlBufferContent(buffer.get()));
    return svg;
}

std::optional<std::string> xml_fault(std::string_view xml) {
    Parsed parsed = parse(xml);
    return parsed.document ? std::nullopt : std::optional(std::move(parsed.fault));
}

} // namespace tabook
