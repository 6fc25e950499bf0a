// A JavaScript module as a piece of a classic script, in which all modules share their names.
#pragma once

#include "filter/base/source.hpp"

#include <vector>

namespace tabook {

struct Module {
    std::vector<std::string> imports{}; // as they are written: "./page.js"
    std::string code{};                 // as it is written, but for `import` and `export`
};

/// `code` stands at `place`. Throws a Refusal for a form that one script cannot hold, such as a default export.
Module read_module(std::string_view code, Place place);

/// Code without its comments, and without the spaces that mean nothing. Each statement must end in a semicolon.
std::string compacted(std::string_view code);

} // namespace tabook
