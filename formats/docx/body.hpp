// The text of an editor's copy as WordprocessingML, written by libxml2.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

struct WordBody {
    std::string text{};
    std::string notes{};
    std::vector<List> lists{};        // each has its own numbering, from 1
    std::set<std::size_t> pictures{}; // assets, whose relations are "picture" and their index
};

WordBody word_body(const Nodes& chapters, const Job& job, Renderer& render);

} // namespace tabook
