// Finds where a parser's text is written. Neither cmark nor libxml2 tells it.
#pragma once

#include "filter/model/prose.hpp"

namespace tabook::draft {

enum class Syntax { markdown, html };

/// `text` with the origins of its next occurrence in `written` from `at` on, which moves past it. They are offsets into
/// `written`, counted from `start`. If it is not found near, it has none.
Text traced(std::string_view text, std::string_view written, Place start, std::size_t& at, Syntax syntax);

} // namespace tabook::draft
