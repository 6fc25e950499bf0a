// Where the story of a folder begins.
#pragma once

#include "filter/model/book.hpp"

namespace tabook {

/// The start of a book that names none. Throws a Refusal if it cannot be told.
std::size_t find_folder_start(const Book& book);

} // namespace tabook
