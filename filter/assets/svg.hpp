// Makes an SVG safe to publish: no scripts, no other files, no entities left, no comments or editor's notes.
#pragma once

#include "filter/assets/image_info.hpp"

namespace tabook {

struct CleanSvg {
    std::string bytes{};
    ImageInfo info{};
    std::string dropped{}; // the first thing removed that the author would miss
};

/// Throws BadImage if the bytes are no SVG.
CleanSvg clean_svg(std::string_view bytes);

/// What is wrong with a piece of XML and on which line, or nothing if it is well-formed.
std::optional<std::string> xml_fault(std::string_view xml);

} // namespace tabook
