// The little of libxml2 that its users share.
#pragma once

#include "filter/base/handle.hpp"

#include <libxml/parser.h>

#include <string>
#include <string_view>

namespace tabook::xml {

using Document = Handle<xmlDoc, xmlFreeDoc>;
using Buffer = Handle<xmlBuffer, xmlBufferFree>;

inline std::string_view view(const xmlChar* text) { return text == nullptr ? "" : reinterpret_cast<const char*>(text); }

/// An attribute's text. Entities other than the predefined ones are not expanded.
inline std::string value_of(const xmlAttr* attribute) {
    std::string value;
    for (const xmlNode* part = attribute->children; part != nullptr; part = part->next)
        if (part->type == XML_TEXT_NODE) value += view(part->content);
    return value;
}

} // namespace tabook::xml
