// Sections that have no number, but that links lead to.
#pragma once

#include "importers/typed/finding/openings.hpp"

namespace tabook {

/// Adds the linked headings that stand among numbered ones. Where none is numbered, the sections are the headings of
/// the level that links lead to, or else the places where they do.
void add_named_openings(const TypedBlocks& blocks, std::vector<Opening>& openings);

/// The links within a manuscript, from block to block.
std::vector<std::pair<std::size_t, std::size_t>> inner_links(const TypedBlocks& blocks);

/// The names by which a link may mean a bookmark, the likeliest first.
std::vector<std::string> bookmarks_meant_by(const std::string& url);

} // namespace tabook
