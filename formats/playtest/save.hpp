// A playtester's exported save, with its pages traced to today's sections. docs/data.md has the format.
#pragma once

#include "filter/base/text.hpp"
#include "filter/model/book.hpp"

namespace tabook::playtest {

/// A section; or, if the book no longer has it, what the tester knew it by.
struct Where {
    std::size_t section = npos;
    std::string label{};

    [[nodiscard]] bool known() const { return section != npos; }
    bool operator<(const Where& other) const {
        return section != other.section ? section < other.section : label < other.label;
    }
};

struct Comment {
    std::string id{};
    Where where{};
    std::string tester{}; // empty if they gave no name
    std::string draft{};
    std::string text{};
};

struct Step {
    std::string parent{};
    Where where{};
    bool ending = false;
};

struct Playthrough {
    std::map<std::string, Step> steps{}; // by id
    std::string at{};
    double updated = 0;
    std::set<std::pair<Where, std::string>> guesses{};
};

struct Save {
    fs::path file{};
    std::string tester{};
    std::map<std::string, Playthrough> playthroughs{}; // by id
    std::vector<Comment> comments{};
    std::set<std::size_t> seen{}; // also in playthroughs that were deleted
};

/// Those whose tester has a name come first. Throws a Failure for a file that is damaged, or of another book.
std::vector<Save> read_saves(const std::vector<fs::path>& files, const Book& book);

} // namespace tabook::playtest
