// The display list: all that a PDF shows, and what it means. The writer decides nothing about where things go.
#pragma once

#include "formats/page/printers.hpp"
#include "formats/pdf/text/strip.hpp"

namespace tabook {

/// A strip, from the top left corner of a sheet.
struct Impression {
    const Strip* strip;
    double x = 0;
    double y = 0;
    bool repeated = false; // so it is only decoration
    Colour colour{};
    bool turned = false; // to be read downwards
};

/// One page of the file.
struct Sheet {
    double width = 0;
    double height = 0;
    Box trim{};
    std::string label{};
    std::vector<Impression> strips{};
    std::vector<std::pair<std::string, Box>> destinations{}; // by what links call them
};

struct Document {
    enum class Use { screen, home, press };
    Use use = Use::screen; // only the screen has links, tags and an outline
    Inks inks = Inks::rgb;
    std::vector<Sheet> sheets{};
    Pairs outline{};            // each entry's text and destination
    std::deque<Strip> extras{}; // that belong to no layout

    const Strip* keep(Strip strip) { return &extras.emplace_back(std::move(strip)); }
};

} // namespace tabook
