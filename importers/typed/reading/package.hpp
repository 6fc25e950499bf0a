// A word processor's file or an EPUB: a zip of XML and pictures.
#pragma once

#include "importers/typed/reading/xml_node.hpp"

#include <zip.h>

#include <map>
#include <optional>

namespace tabook {

/// Throws a Refusal where the file is damaged, protected or too large.
class Package {
  public:
    /// The bytes must outlast it.
    Package(std::string_view bytes, std::string name);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] bool has(const std::string& part) const;
    /// Nothing if there is no such part.
    [[nodiscard]] std::optional<std::string> bytes(const std::string& part) const;
    /// The root, if there is such a part.
    Xml xml(const std::string& part);
    [[noreturn]] void refuse_damaged() const;

  private:
    [[nodiscard]] std::string read(const std::string& part, std::size_t most) const;

    std::string name_;
    Handle<zip_t, zip_discard> zip_;
    std::map<std::string, zip_uint64_t> parts_by_name_; // in lower case, as Word minds no letter case
    std::map<std::string, xml::Document> parts_;
};

[[noreturn]] void refuse_protected(const std::string& name);

/// The file that an address in the file `from` names, without its fragment.
std::string path_from(const std::string& from, std::string_view address);

} // namespace tabook
