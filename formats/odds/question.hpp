// Reads what `--hero` says.
#pragma once

#include "filter/model/book.hpp"
#include "rules/solver/solver.hpp"

namespace tabook {

/// `hero` is such as "skill=10,tracking". Throws a Failure that lists the book's names if it is wrong.
rules::Question question_about(const Book& book, std::string_view hero);

} // namespace tabook
