// The form in which answers are compared. templates/site/js/answer.js is its twin; they share test vectors.
#pragma once

#include <string>
#include <string_view>

namespace tabook {

std::string normalise_answer(std::string_view answer, bool exact);

} // namespace tabook
