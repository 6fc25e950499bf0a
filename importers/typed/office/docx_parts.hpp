// How the parts of a Word file name one another.
#pragma once

#include "importers/typed/reading/package.hpp"

namespace tabook {

class DocxRelations {
  public:
    /// Those of a part, or with "" of the package.
    DocxRelations(Package& package, const std::string& part);

    /// A part's name, or an address outside the file.
    [[nodiscard]] std::string target(const std::string& id) const;
    /// The parts of a kind, such as "footer".
    [[nodiscard]] std::vector<std::string> all_of(const std::string& kind) const;
    /// The first of them, or else the `usual` one.
    [[nodiscard]] std::string part_of(const std::string& kind, const std::string& usual) const;

  private:
    std::map<std::string, std::string> by_id_;
    std::multimap<std::string, std::string> by_kind_;
};

/// Whether a property such as `<w:b/>` is there, and not switched off.
bool is_on(Xml property);
/// Of `<mc:AlternateContent>`, the form that is to be read.
Xml chosen_form(Xml alternatives);

} // namespace tabook
