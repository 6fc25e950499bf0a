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
    std::optional<long long> epoch{};     // SOURCE_DATE_EPOCH
    std::vector<fs::path> data_folders{}; // where the system keeps hyphenation patterns and colour profiles
    std::function<void(double done)> progress = [](double) {}; // of deriving a sealed site's keys

    /// What an edition's style sheet gains in a book with rules or forms.
    [[nodiscard]] std::string game_style() const {
        return book.game || book.has_forms ? theme.style("html/game.css") : "";
    }
};

} // namespace tabook
