// The whole story as pieces, and the stages that make it ready to be written, in their order.
#pragma once

#include "importers/twine/piece.hpp"

#include <map>
#include <set>

namespace tabook::twine {

struct Scene {
    const TwinePassage* passage = nullptr;
    std::string section{}; // its name in the book; empty if it is no section, and so can have no rules
    Pieces pieces{};
    bool included = false;             // in another passage
    bool visited = false;              // it is more than a part of others, so the book must have it
    std::set<std::size_t> referrers{}; // the scenes that lead here
};

struct Plot {
    StoryFormat format{};
    std::vector<Scene> scenes{}; // the start comes first
    std::map<std::string, std::size_t, std::less<>> by_name{};
    std::map<std::string, Pieces> widgets{};
    Pieces opening{};   // what runs once, before the start
    Pieces backstage{}; // what may run at any time, and is not in the book: scripts, menus, headers and footers
    bool has_computed_links = false;
    bool start_recurs = false; // so that the opening needs `if first`
};

/// The name of the arm that holds the opening.
constexpr std::string_view opening_arm = "opening";

/// Writes out included passages and widgets where they are used, as far as the book stays in proportion to the story.
/// Each `include` stays, only to say that it was there. The opening becomes the first piece of the start.
void write_out_includes(Plot& plot);
/// Makes every `go` name a section; what cannot becomes unknown. Counts of visits become variables.
void find_ways(Plot& plot);

} // namespace tabook::twine
