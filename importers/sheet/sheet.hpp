// A starter's sheet, fitted to an imported book.
#pragma once

#include "filter/model/book.hpp"
#include "importers/imported.hpp"

#include <memory>

namespace YAML {
class Node;
}

namespace tabook {

/// Adds the endings that the starter's sheet sends a reader to when a score runs out, and gives their names.
std::vector<std::string> add_deaths(Imported& made, std::string_view starter);

class FittedSheet {
  public:
    /// `starter` is a starter book's source, whose own things and talents go. `book` has no sheet.
    FittedSheet(std::string_view starter, const Book& book);
    ~FittedSheet();

    /// `book` has this sheet. Takes the starting values that its matter gives, and reports those that it does not.
    void take_starts(const Book& book, Diagnostics& diagnostics);

    /// The lines for the front matter.
    [[nodiscard]] std::string yaml() const;

  private:
    std::unique_ptr<YAML::Node> sheet_;
};

} // namespace tabook
