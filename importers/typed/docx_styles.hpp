// The styles and the automatic numbering of a Word file.
#pragma once

#include "importers/runs.hpp"
#include "importers/typed/package.hpp"

#include <set>

namespace tabook {

class DocxStyles {
  public:
    explicit DocxStyles(Package& package);

    /// In lower case, as Word has it in every language: "heading 1".
    [[nodiscard]] std::string name_of(const std::string& style) const;
    /// From 1; 0 if the paragraph with these properties is no heading.
    [[nodiscard]] int heading_level(Xml properties) const;
    /// Of a run with these properties, in a paragraph with those.
    [[nodiscard]] Emphasis emphasis(Xml run, Xml paragraph) const;
    /// Counts the paragraph, if it is numbered.
    std::optional<ListMark> next_mark(Xml properties);

  private:
    /// A property of a style or of one that it is based on. `group` is "pPr" or "rPr".
    [[nodiscard]] Xml inherited(std::string style, std::string_view group, std::string_view property) const;

    std::map<std::string, Xml> styles_;
    std::map<std::string, Xml> lists_;               // by id
    std::map<std::string, Xml> patterns_;            // that lists follow
    std::map<std::string, std::vector<int>> counts_; // by pattern and level
    std::set<std::string> begun_;                    // lists
};

} // namespace tabook
