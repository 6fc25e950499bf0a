// What every edition is made from, and what it gives back.
#pragma once

#include "filter/book.hpp"
#include "formats/theme.hpp"
#include "formats/wording.hpp"
#include "shuffler/deal.hpp"

#include <functional>

namespace tabook {

struct Job {
    const Book& book;
    const Sources& sources;
    const Numbers& numbers;
    const Wording& wording;
    const Theme& theme;
    Diagnostics& diagnostics;
    std::optional<long long> epoch{};                          // SOURCE_DATE_EPOCH
    std::function<void(double done)> progress = [](double) {}; // of deriving a sealed site's keys
};

struct File {
    std::string name;
    std::string bytes;
};
using Files = std::vector<File>;

} // namespace tabook
