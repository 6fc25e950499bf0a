// Resolves every link, image and riddle of a book, which makes its sections a graph.
#pragma once

#include "filter/model/book.hpp"

namespace tabook {

struct LinkOptions {
    bool unsafe_html = false;
    std::vector<fs::path> resource_paths{};
    /// For a folder: what each source is called if it has no section heading, and so is one section.
    std::vector<std::string> file_names{};
    /// Pandoc has made `[cave]` into `[cave](#cave)`, so a label that is the target's name counts as none.
    bool from_pandoc = false;
};

void resolve_links(Book& book, const Sources& sources, const LinkOptions& options, Diagnostics& diagnostics);

} // namespace tabook
