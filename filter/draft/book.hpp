// A book whose passages are known, but whose text is still the reader's.
#pragma once

#include "filter/draft/tree.hpp"
#include "filter/model/book.hpp"

namespace tabook::draft {

struct PassageText {
    Nodes title{};
    Nodes body{};
};

struct Outline {
    Book book;
    std::vector<PassageText> sections{};
    std::vector<PassageText> matter{};

    /// Calls `visit` with each passage, its target and its text, in source order.
    template <class Visit> void each(Visit&& visit) {
        each_passage(book, [&](Passage& passage, Target target) {
            visit(passage, target, (target.kind == Target::Kind::section ? sections : matter)[target.index]);
        });
    }
};

} // namespace tabook::draft
