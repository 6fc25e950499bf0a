// What an author's attributes do to a node. What they cannot do is reported.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/draft/tree.hpp"

namespace tabook::draft {

/// The editions that `only-site`, `not-print` and the like leave.
Editions editions_of(const Attributes& attributes, Place place, Diagnostics& diagnostics);
/// Notes that something has no effect. `what` is "the attribute x" or the like.
void note_ignored(const std::string& what, Place place, Diagnostics& diagnostics);
/// The attributes that may be published; each of the others draws a note.
Pairs harmless_or_noted(const Pairs& attributes, Place place, Diagnostics& diagnostics);
/// Takes `span` and `wrap` out of a picture's attributes.
Image::Placing take_placing(Attributes& attributes, Place place, Diagnostics& diagnostics);
/// A link, an image or a span with its attributes, after an Anchor if they name it.
Nodes with_attributes(Node node, Attributes attributes, Diagnostics& diagnostics);

} // namespace tabook::draft
