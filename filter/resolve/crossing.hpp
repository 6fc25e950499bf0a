// Links into another book of a series.
#pragma once

#include "filter/draft/book.hpp"

namespace tabook::draft {

/// Whether a link's path, which is not one of the book's own files, may be that of a book.
bool may_name_book(std::string_view path);
/// Makes a link lead to the section `name` of the book at `path`. Returns false, and says why, if it cannot.
bool cross_to(const std::shared_ptr<const OtherBook>& other, const std::string& path, const std::string& name,
              Node& link, Book& book, Diagnostics& diagnostics);

} // namespace tabook::draft
