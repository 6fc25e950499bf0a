// What every edition is made from, and what it gives back.
#pragma once

#include "filter/model/book.hpp"
#include "formats/bytes/file.hpp"
#include "formats/compose/wording.hpp"
#include "formats/theme/theme.hpp"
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

} // namespace tabook
