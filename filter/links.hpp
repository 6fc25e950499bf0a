// Resolves every link, image and riddle of a book, which makes its sections a graph.
#pragma once

#include "filter/book.hpp"

namespace tabook {

struct LinkOptions {
    bool unsafe_html = false;
    std::vector<fs::path> resource_paths{};
};

void resolve_links(Book& book, const Sources& sources, const LinkOptions& options, Diagnostics& diagnostics);

} // namespace tabook
