// Makes an SVG safe to publish: no scripts, no other files, no entities left, no comments or editor's notes.
#pragma once

#include "filter/assets/bitmap.hpp"

namespace tabook {

struct CleanSvg {
    std::string bytes{};
    ImageInfo info{};
    std::string dropped{}; // the first thing removed that the author would miss
};

/// Throws a Refusal if the bytes are no SVG.
CleanSvg clean_svg(const Asset& asset);

/// What is wrong with a piece of XML and on which line, or nothing if it is well-formed.
std::optional<std::string> xml_fault(std::string_view xml);

} // namespace tabook
