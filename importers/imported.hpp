// What every importer makes: a tree in which comments and rules are Unsafe nodes, to be written as they are.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/model/tree.hpp"

#include <map>

namespace tabook {

struct Imported {
    std::string front_matter{}; // its lines
    Nodes blocks{};
    std::size_t sections = 0;
    std::vector<std::pair<std::string, int>> numbers{}; // that the sections had, by name
    Pairs pictures{};                                   // each one's path from the source's folder, and its bytes
    std::string summary{};                              // more to tell the author

    [[nodiscard]] bool has(std::string_view key) const;
    /// Unless it is empty, or set already.
    void set(std::string_view key, std::string_view value);
};

Node comment_node(std::string_view text);
/// `[name]`, which prints as the section's number.
Node bare_link(const std::string& name);
/// Of a section, or with `{-}` of matter.
Node section_heading(const std::string& name, Nodes title = {}, Attributes attributes = {});
Node matter_heading(Nodes title);
Cell cell_across(int columns);
/// Of rows of Cells. The first is the header.
Node table_of(Nodes rows);
/// Puts an empty cell wherever one from a row above reaches down, as Markdown has no such cells.
void fill_merged_cells(Nodes& rows);

/// Gives out names that a heading can have bare, each once.
class SectionNames {
  public:
    std::string like(std::string_view words);

  private:
    std::map<std::string, int> uses_;
};

[[noreturn]] void refuse_import(Place place, std::string message, std::string hint);

} // namespace tabook
