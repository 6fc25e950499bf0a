// A Twine story, from Twee 3, Twee 1, Twine 2's JSON, or a published or archived Twine 2 file.
#pragma once

#include "filter/base/diagnostic.hpp"

namespace tabook {

enum class StoryFormat { harlowe, sugarcube, chapbook, markdown };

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
    std::string format_name{}; // as the file has it, if it does
    StoryFormat format{};
    std::vector<TwinePassage> passages{}; // without scripts, styles and special ones
    std::vector<TwinePassage> openings{}; // that run once, as the story starts
    std::vector<TwinePassage> others{};   // special ones: widgets, headers, footers and menus
    std::vector<TwinePassage> scripts{};
    std::vector<TwinePassage> styles{};
    std::vector<TwinePassage> leftovers{}; // for debugging, or that hold a picture or a sound
};

/// By its extension.
bool names_twee(const fs::path& file);
bool is_twine(const fs::path& file, std::string_view text);
/// `title` picks one story of an archive. Throws a Refusal if the text is no story.
Story read_story(const Sources& sources, const std::vector<Place>& files, std::string_view title,
                 Diagnostics& diagnostics);

} // namespace tabook
