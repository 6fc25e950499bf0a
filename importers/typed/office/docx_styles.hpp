// The styles and the automatic numbering of a Word file.
#pragma once

#include "importers/typed/reading/counting.hpp"
#include "importers/typed/reading/line.hpp"
#include "importers/typed/reading/xml_node.hpp"

#include <set>

namespace tabook {

/// `run` and `paragraph` are always their properties.
class DocxStyles {
  public:
    DocxStyles(Xml styles, Xml numbering);

    /// In lower case, as Word has it in every language: "heading 1".
    [[nodiscard]] std::string name_of(Xml paragraph) const;
    /// From 1; 0 if the paragraph is no heading.
    [[nodiscard]] int heading_level(Xml paragraph) const;
    [[nodiscard]] TextLook look(Xml run, Xml paragraph) const;
    /// Whether the text is white, with no shade of its own or of its paragraph behind it.
    [[nodiscard]] bool is_white(Xml run, Xml paragraph) const;
    /// Whether a table's style hides its text.
    [[nodiscard]] bool hides_table(Xml table) const;
    [[nodiscard]] bool is_numbered(Xml paragraph) const;
    /// Counts the paragraph, if it is numbered.
    std::optional<ListMark> next_mark(Xml paragraph);

  private:
    [[nodiscard]] std::string style_of(Xml paragraph) const;
    /// A property of a style or of one that it is based on. `group` is "pPr" or "rPr".
    [[nodiscard]] Xml inherited(std::string style, std::string_view group, std::string_view property) const;
    /// Its own, or its style's.
    [[nodiscard]] Xml paragraph_property(Xml paragraph, std::string_view property) const;
    [[nodiscard]] Xml run_property(Xml run, Xml paragraph, std::string_view property) const;
    [[nodiscard]] Xml list_of(Xml paragraph) const;
    /// The pattern that a list follows, which may be that of a list style.
    [[nodiscard]] Xml pattern_of(Xml list) const;
    [[nodiscard]] int level_of(Xml paragraph, Xml pattern) const;

    std::map<std::string, Xml> styles_;
    std::string default_style_;
    std::map<std::string, Xml> lists_;            // by id
    std::map<std::string, Xml> patterns_;         // that lists follow
    std::map<std::string, ListCounter> counters_; // by pattern
    std::set<std::string> begun_;                 // lists
};

} // namespace tabook
