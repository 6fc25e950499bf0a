// How a book is to be read, beside its own settings.
#pragma once

#include "filter/base/source.hpp"
#include "filter/model/quotes.hpp"
#include "filter/model/series.hpp"

#include <functional>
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
    /// Reads the book at a path, which is written at that place. Without it, no link leads into another book.
    std::function<std::shared_ptr<const OtherBook>(const std::string& path, Place)> other_book{};
    std::vector<Predecessor> predecessors{}; // the books that this one follows
};

} // namespace tabook
