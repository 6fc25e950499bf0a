// A manuscript cut into its sections, and the matter before and after them.
#pragma once

#include "importers/typed/finding/openings.hpp"

namespace tabook {

struct ManuscriptPart {
    bool is_section = false;
    int number = 0;       // 0 if it has none
    bool counted = false; // a word processor gave it its number, so that it may have had another
    std::string name{};
    Nodes title{};
    Attributes attributes{};
    Nodes body{};
    bool doubled = false; // an earlier one has its number
    bool pinned = false;

    /// As a message names it.
    [[nodiscard]] std::string called() const;
};

struct Bookmark {
    std::size_t part = 0;
    bool at_top = false; // before any of its text
};

struct ManuscriptParts {
    std::vector<ManuscriptPart> all{};     // the first and the last are matter
    std::map<int, std::size_t> numbered{}; // the first that has each number
    std::map<std::string, Bookmark> bookmarks{};
};

/// A bookmark that nothing follows before a section's number belongs to that section.
ManuscriptParts divide_manuscript(TypedBlocks blocks, const std::vector<Opening>& openings, bool loose_pages);

/// One message for them all. It names every loss, but only the first 20 doubts.
void report_list(Problem problem, const std::string& what, const std::vector<std::string>& items,
                 const std::string& hint, Diagnostics& diagnostics);

} // namespace tabook
