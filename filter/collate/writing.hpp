// Writes letters into a source, so that they are read as just that text, with just that emphasis.
#pragma once

#include "filter/base/edit.hpp"
#include "filter/collate/copy.hpp"

namespace tabook::collate {

/// A letter of the corrected text. A new one has an empty place, where it is to be written.
struct Slot : Letter {
    bool fresh = false;
    bool after_change = false;
    bool restyled = false; // the marks of its emphasis are written anew
    bool cautious = false; // emphasis is written as HTML, and all that could be markup is escaped
    std::string breaks{};  // how a new mark is written
};

/// Adds what writes the new letters and the new emphasis, and escapes the old letters that have become markup.
void write_slots(const std::vector<Slot>& slots, const Sources& sources, Edit& edit);

/// Adds what removes the marks of emphasis from both ends of the markup between two letters.
void strip_emphasis(Place gap, const Sources& sources, Edit& edit);

/// In order, with those that touch joined.
Edit joined(Edit edit);

} // namespace tabook::collate
