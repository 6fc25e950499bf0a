// Reading a book, in two steps: its settings first, as they say in which language to read the rest.
// Either step throws a Refusal where it cannot go on.
#pragma once

#include "filter/draft/tree.hpp"
#include "filter/model/book.hpp"
#include "filter/resolve/options.hpp"

namespace tabook {

struct Manuscript {
    Settings settings{};
    std::vector<Place> bodies{};           // the Markdown of each file
    std::vector<Assignment> assignments{}; // of all their front matter
};

/// `files` are the places of whole sources. `name` is the title of a book that gives none.
Manuscript read_settings(const Sources& sources, const std::vector<Place>& files, const std::string& name,
                         const std::vector<Assignment>& flags, Diagnostics& diagnostics);

Book read_book(const Manuscript& manuscript, const Sources& sources, const ReadOptions& options,
               Diagnostics& diagnostics);

/// The second half of `read_book`, for blocks that came from anywhere.
Book make_book(Settings settings, std::vector<draft::Nodes> files, const Sources& sources, const ReadOptions& options,
               Diagnostics& diagnostics);

} // namespace tabook
