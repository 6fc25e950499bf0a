// Walks over the links between sections. None recurses, so a chain of any length is safe.
#pragma once

#include "filter/model/book.hpp"

namespace tabook {

/// For each section, those that it leads to, each once.
using Graph = std::vector<std::vector<std::size_t>>;

/// The links that hold in any of `editions`.
Graph graph_of(const Book& book, Editions editions = {});
Graph reversed(const Graph& graph);

/// Marks all that can be reached from `roots` without passing what is marked already, and lists it in post-order.
std::vector<std::size_t> explore(const Graph& graph, const std::vector<std::size_t>& roots, std::vector<bool>& marked);

/// The sections marked as victories. Without any: the ending that is pinned last or highest, or else all but deaths.
std::vector<std::size_t> winning_sections(const Book& book);
/// Where the sheet itself can send a reader, from any section.
std::vector<std::size_t> sheet_targets(const Book& book);
/// Where a hero may set out: the start, and then the entries.
std::vector<std::size_t> starts_of(const Book& book);
bool has_secret_ways(const Book& book);

bool is_ending(const Book& book, const Section& section, Editions editions = {});

} // namespace tabook
