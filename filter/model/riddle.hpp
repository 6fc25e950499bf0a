// A riddle: its answers, replies and hints.
#pragma once

#include "filter/model/tree.hpp"

namespace tabook {

struct Spelling {
    std::string text{};   // as the author wrote it
    std::string normal{}; // as it is compared
    Place place{};
};

/// A hint or a reply.
struct Remark {
    std::string markdown{};
    Place place{};
    Nodes inlines{}; // set when the links are resolved
};

/// One line of answers: it leads to a section, or draws a reply.
struct Answer {
    std::vector<Spelling> spellings{};
    std::optional<Remark> reply{};
    std::string target_name{};
    Place target_place{};
    std::size_t target = 0; // set when the links are resolved
};

struct Riddle {
    std::vector<Answer> answers{};
    std::vector<Remark> hints{};
    std::optional<std::string> salt{};
    Place salt_place{};
    bool exact = false;
    Editions editions{};
    Place place{};
};

} // namespace tabook
