// The odds in plain words: a few topics, each with some sentences and perhaps a table.
#pragma once

#include "formats/odds/verdict.hpp"

namespace tabook {

struct Topic {
    using Row = std::vector<std::string>;
    std::string heading{};
    std::vector<std::string> sentences{};
    Row columns{};
    std::vector<Row> rows{};
};

/// The first is the answer itself.
std::vector<Topic> topics_of(const Verdict& verdict);

} // namespace tabook
