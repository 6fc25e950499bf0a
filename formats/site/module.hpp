// A JavaScript module as a piece of a classic script, in which all modules share their names.
#pragma once

#include "filter/base/source.hpp"

#include <set>
#include <vector>

namespace tabook {

struct Import {
    std::string path; // as it is written: "./page.js"
    std::vector<std::string> names;
    Place place;
};

struct Module {
    std::vector<Import> imports{};
    std::string code{};            // as it is written, but for `import` and `export`
    std::set<std::string> names{}; // that the code declares outside all brackets
};

/// `code` stands at `place`. Throws a Refusal for a form that one script cannot hold, such as a default export.
Module read_module(std::string_view code, Place place);

/// Code without its comments, and without the spaces that mean nothing. Each statement must end in a semicolon.
std::string compacted(std::string_view code);

} // namespace tabook
