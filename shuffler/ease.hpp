// A section that waits for its plate leaves a gap. The pages before it run short, so that none is nearly empty.
#pragma once

#include "shuffler/paginate.hpp"
#include "shuffler/relations.hpp"

namespace tabook {

/// A galley in its turn in the book.
struct Turn {
    const Galley* galley = nullptr;
    Frame frame{}; // that it is set in
    std::optional<std::size_t> section{};
};

/// Lowers the height of some frames. That makes no more spoilers, and moves no plate and nothing after a gap.
void ease_gaps(std::vector<Turn>& book, const Relations& relations);

} // namespace tabook
