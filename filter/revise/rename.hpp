// The edit that gives a section, or something on the sheet, another name.
#pragma once

#include "filter/base/edit.hpp"
#include "filter/model/book.hpp"

namespace tabook {

struct Renaming {
    Mention::Kind kind = Mention::Kind::section;
    std::string from{};
    std::string to{};
    bool keeps_first = false; // whether a `was` is written
};

/// `from` may begin with `section:` or `sheet:`. Throws a Failure if it names nothing that can be renamed, or if `to`
/// is unfit or taken.
Renaming plan_renaming(const Book& book, const std::string& from, const std::string& to, bool keeps_first);

/// The definition and every use. Prose, and the names that readers see, stay as they are.
Edit renaming_edit(const Book& book, const Sources& sources, const Renaming& renaming);

} // namespace tabook
