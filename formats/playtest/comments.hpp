// Puts playtesters' comments into the source, each once.
#pragma once

#include "filter/base/edit.hpp"
#include "formats/playtest/save.hpp"

namespace tabook::playtest {

struct Insertion {
    Edit edit{};
    std::vector<std::pair<std::size_t, std::string>> added{}; // each section, and a comment as it is written there
    std::size_t present = 0;                                  // how many the source has already
    std::size_t removed = 0;                                  // and how many it has had
    std::vector<Comment> unplaced{};                          // their sections are gone
    std::string record{};
};

/// `record` has a line for each comment of earlier merges, so that one which the author has dealt with and deleted
/// does not come back with the tester's next save.
Insertion insert_comments(const std::vector<Save>& saves, const Book& book, const Sources& sources, std::string record);

/// Whether the section has this comment, as a comment.
bool has_comment(const Section& section, std::string_view written, const Sources& sources);

} // namespace tabook::playtest
