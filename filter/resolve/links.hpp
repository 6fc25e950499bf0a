// Resolves every link, image and riddle of a book, which makes its sections a graph.
#pragma once

#include "filter/draft/book.hpp"
#include "filter/resolve/link_targets.hpp"
#include "filter/resolve/options.hpp"

namespace tabook::draft {

/// Run when all links are resolved, while the text is still the reader's.
using LastPass = std::function<void(Outline&, LinkTargets&)>;

Book resolve_links(Outline outline, const Sources& sources, const ReadOptions& options, const LastPass& last_pass,
                   Diagnostics& diagnostics);

} // namespace tabook::draft
