// Finds what has only been renamed: the like of a section or of an entry that a new edition lacks.
#pragma once

#include "filter/model/book.hpp"

namespace tabook {

/// Something of the old edition that the new lacks, and perhaps its like there. Both are indexes.
struct Gone {
    std::size_t old = 0;
    std::optional<std::size_t> like{};
    bool sure = false;
};

/// Sections are alike if they share most of their words.
std::vector<Gone> gone_sections(const Book& old, const Book& book);
/// Of the variables that saves hold. They are alike if readers see the same name, or if one of a kind went and one
/// came.
std::vector<Gone> gone_entries(const Book& old, const Book& book);

} // namespace tabook
