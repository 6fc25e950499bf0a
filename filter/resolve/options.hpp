// How a book is to be read, beside its own settings.
#pragma once

#include "filter/base/source.hpp"
#include "filter/model/quotes.hpp"

#include <set>
#include <vector>

namespace tabook {

struct ReadOptions {
    bool unsafe_html = false;
    std::vector<fs::path> resource_paths{};
    /// For a folder: what each source is called if it has no section heading, and so is one section.
    std::vector<std::string> file_names{};
    /// Pandoc has made `[cave]` into `[cave](#cave)`, so a label that is the target's name counts as none.
    bool from_pandoc = false;
    Quotes quotes = english_quotes;
    /// If given, it gains each path at which a file is looked for.
    std::set<fs::path>* sought = nullptr;
};

} // namespace tabook
