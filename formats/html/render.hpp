// The one HTML renderer, for site, EPUB and print. What it writes is also well-formed XML.
#pragma once

#include "formats/compose/chapter.hpp"

#include <functional>

namespace tabook {

/// What differs between the editions.
struct HtmlStyle {
    /// The address of a chapter, an anchor in one, or a linked file.
    std::function<std::string(const Target&)> href{};
    std::function<std::string(std::size_t asset)> image{};
    std::function<std::string(std::size_t section, std::size_t index)> riddle{};
    bool epub = false;
    int top_heading = 1; // the level of a chapter's own heading
};

/// A chapter as template variables: id, classes, number, heading, marks, body, notes, section and ending.
Values chapter_values(Chapter chapter, const Job& job, const HtmlStyle& style);

/// Nodes that have no footnotes, and stand in this chapter.
std::string html_of(const Nodes& nodes, Target chapter, const Job& job, const HtmlStyle& style);

std::string data_url(const Asset& asset);

} // namespace tabook
