// A Twine story, from Twee 3, Twee 1, or a published or archived Twine 2 file.
#pragma once

#include "filter/base/diagnostic.hpp"

namespace tabook {

enum class StoryFormat { harlowe, sugarcube, chapbook, snowman };

struct TwinePassage {
    std::string name{};
    std::string tags{}; // with spaces between them
    std::string text{};
    Place place{};
};

struct Story {
    std::string title{};
    std::string subtitle{};
    std::string author{};
    std::string ifid{};
    std::string start = "Start";
    StoryFormat format{};
    std::vector<TwinePassage> passages{}; // without scripts, styles and special ones
};

/// `title` picks one story of an archive. Throws a Refusal if the text is no story.
Story read_story(const Sources& sources, Place whole, std::string_view title, Diagnostics& diagnostics);

} // namespace tabook
