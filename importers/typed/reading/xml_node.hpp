// A node of XML or HTML, whose names are taken without their prefixes.
#pragma once

#include "filter/base/xml.hpp"

#include <vector>

namespace tabook {

class Xml {
  public:
    explicit Xml(const xmlNode* node = nullptr) : node_(node) {}

    explicit operator bool() const { return node_ != nullptr; }
    /// Empty for all but an element.
    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] bool is_text() const;
    /// The words of a comment; empty for any other node.
    [[nodiscard]] std::string comment() const;
    /// An attribute; empty if there is none.
    [[nodiscard]] std::string operator[](std::string_view key) const;
    [[nodiscard]] bool has(std::string_view key) const { return attribute(key) != nullptr; }
    [[nodiscard]] int number(std::string_view key, int otherwise) const;
    [[nodiscard]] Xml parent() const { return Xml(node_ == nullptr ? nullptr : node_->parent); }
    [[nodiscard]] std::vector<Xml> children() const;
    [[nodiscard]] Xml child(std::string_view name) const;
    /// The first of this name at any depth.
    [[nodiscard]] Xml find(std::string_view name) const;
    /// All within it, with a space after each paragraph and for each break.
    [[nodiscard]] std::string text() const;
    /// Tells it from other nodes.
    [[nodiscard]] const void* identity() const { return node_; }

  private:
    [[nodiscard]] const xmlAttr* attribute(std::string_view key) const;

    const xmlNode* node_;
};

/// Throws a Refusal if the text has too many tags or they nest too deep. Null if it is not well-formed.
xml::Document parse_xml(std::string_view text, const std::string& file);
/// Likewise, of HTML in UTF-8, however untidy.
xml::Document parse_html(std::string_view text, const std::string& file);

} // namespace tabook
