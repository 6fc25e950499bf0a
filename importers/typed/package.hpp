// A word processor's file: a zip of XML and pictures.
#pragma once

#include "filter/base/xml.hpp"
#include "importers/typed/typescript.hpp"

#include <zip.h>

namespace tabook {

/// An element of XML, whose names are taken without their prefixes.
class Xml {
  public:
    explicit Xml(const xmlNode* node = nullptr) : node_(node) {}

    explicit operator bool() const { return node_ != nullptr; }
    /// Empty for text.
    [[nodiscard]] std::string_view name() const;
    /// An attribute; empty if there is none.
    [[nodiscard]] std::string operator[](std::string_view key) const;
    [[nodiscard]] int number(std::string_view key, int otherwise) const;
    [[nodiscard]] std::vector<Xml> children() const;
    [[nodiscard]] Xml child(std::string_view name) const;
    /// The first of this name at any depth.
    [[nodiscard]] Xml find(std::string_view name) const;
    /// All within it, with a space after each paragraph.
    [[nodiscard]] std::string text() const;

  private:
    const xmlNode* node_;
};

/// Throws a Refusal where the file is damaged, protected or too large.
class Package {
  public:
    /// The bytes must outlast it. Pictures are to go into `folder`.
    Package(std::string_view bytes, std::string name, std::string folder, Diagnostics& diagnostics);

    [[nodiscard]] bool has(const std::string& part) const;
    /// The root, if there is such a part.
    Xml xml(const std::string& part);
    /// An Image, whose file is added to `about`; or a comment, if no book can show it.
    Node picture(const std::string& part, const std::string& description, double points, Imported& about);
    /// Reports the loss, and returns the comment that marks its place.
    Node leave_out(const std::string& what);

  private:
    [[nodiscard]] std::string read(const std::string& part, std::size_t most) const;
    void report_loss(const std::string& what);
    [[noreturn]] void refuse_damaged() const;

    std::string name_;
    std::string folder_;
    Diagnostics& diagnostics_;
    Handle<zip_t, zip_discard> zip_;
    std::vector<xml::Document> parts_;
    std::map<std::string, std::string> pictures_; // their new paths
};

// The readers of Word's files and of LibreOffice's. Tracked changes count as accepted.
Typescript read_docx(Package& package);
Typescript read_odt(Package& package);

} // namespace tabook
