// The word lists of the languages that tabook words.
#pragma once

#include <string_view>

namespace tabook::prose {

struct Language {
    std::string_view code{};
    bool inflects = false; // so that a name on the sheet may have another ending in the text
    /// Each list is one or more Roles, a colon, words in lower case, and a semicolon. `_` joins the words of a phrase,
    /// and `*` ends a stem. The numbers count from 1, with `/` between the forms of one. A verb is listed only in the
    /// forms that address the reader, so that "the troll loses" is no rule.
    std::string_view lists{};
};

/// Without lists, if it is none of them.
Language language_for(std::string_view tag);

} // namespace tabook::prose
