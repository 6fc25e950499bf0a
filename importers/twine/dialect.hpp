// What must be known of a whole story before any of its passages can be read, and what their readers count.
#pragma once

#include "importers/twine/story.hpp"

#include <set>

namespace tabook::twine {

struct Dialect {
    using Names = std::set<std::string, std::less<>>;

    StoryFormat format{};
    Names widgets{};
    Names hidden_selectors{}; // `.name` and `#name`
    Names names_in_code{};    // of SugarCube; any variable that has a value is among them
    bool shows_hooks = false; // something may show Harlowe's hidden hooks

    std::size_t macros = 0; // read so far
    std::size_t pieces = 0;
};

Dialect dialect_of(const Story& story);

} // namespace tabook::twine
