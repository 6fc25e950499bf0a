// The styles and the automatic numbering of a LibreOffice file.
#pragma once

#include "importers/typed/reading/counting.hpp"
#include "importers/typed/reading/framing.hpp"
#include "importers/typed/reading/line.hpp"
#include "importers/typed/reading/xml_node.hpp"

namespace tabook {

/// 0 for what is no length.
double odt_points(const std::string& length);

class OdtStyles {
  public:
    OdtStyles(Xml content, Xml styles);

    /// Which of "title", "subtitle", "author" and "quotations" a paragraph's style is or is based on, if any.
    [[nodiscard]] std::string role_of(Xml paragraph) const;
    /// The look of the text in a paragraph, a heading or a span that stands in text of the look `outer`.
    [[nodiscard]] TextLook look(Xml element, TextLook outer) const;
    /// With its crop in points.
    [[nodiscard]] Framing framing(Xml frame) const;

    /// Empty for one whose style has switched the numbering of headings off.
    [[nodiscard]] std::optional<std::string> list_style_of(Xml paragraph) const;
    /// Counts an item of a list in this style; "" is that of the headings. Nothing if its level shows no mark.
    std::optional<ListMark> next_mark(const std::string& list_style, ListCounter& counter, int level,
                                      std::optional<int> given) const;
    [[nodiscard]] bool numbers_headings(const std::string& list_style) const { return list_style == outline_["name"]; }

  private:
    /// The element's style and those that it is based on, the nearest first.
    [[nodiscard]] std::vector<Xml> lineage(Xml element, std::string_view family) const;

    std::map<std::string, Xml> styles_; // by family and name
    std::map<std::string, std::string> fonts_;
    Xml outline_; // the numbering of headings
};

} // namespace tabook
