// As much of CSS as says whether text is hidden, and how it is stressed.
#pragma once

#include "importers/typed/reading/losses.hpp"
#include "importers/typed/reading/xml_node.hpp"

#include <memory>

namespace tabook {

/// Properties and their values, in lower case.
using CssStyle = std::map<std::string, std::string>;

class StyleSheet {
  public:
    StyleSheet(std::string_view css, Losses& losses);

    /// The addresses of the sheets that it imports.
    [[nodiscard]] const std::vector<std::string>& imports() const { return imports_; }

    /// What the sheets, in their order, and its own `style` say of an element.
    static CssStyle style_of(Xml element, const std::vector<const StyleSheet*>& sheets);

    /// Such as `p.note[lang]`.
    struct Compound {
        std::string tag{};
        std::vector<std::string> classes{};
        std::vector<std::pair<std::string, std::optional<std::string>>> attributes{};
        bool child = false; // of the one before it, and no further descendant
    };

  private:
    struct CssRule {
        std::vector<Compound> selector;
        int specificity;
        std::size_t order;
        std::shared_ptr<const Pairs> declarations;
    };

    void add_rules(std::string_view selectors, std::string_view body, Losses& losses);

    std::multimap<std::string, CssRule> rules_; // by the id, a class or the tag that their element must have
    std::vector<std::string> imports_;
};

/// Empty if the style lacks it.
std::string css_value(const CssStyle& style, const char* property);
bool is_hidden_by(const CssStyle& style);

} // namespace tabook
