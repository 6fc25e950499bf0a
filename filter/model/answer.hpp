// The form in which answers are compared. templates/site/script/answer.js is its twin; they share test vectors.
#pragma once

#include <string>
#include <string_view>

namespace tabook {

std::string normalise_answer(std::string_view answer, bool exact);
/// A compared form with plain letters for those that no accent makes, such as ł, ø and œ. The site tries this form too.
std::string plain_letters(std::string_view normal);

} // namespace tabook
