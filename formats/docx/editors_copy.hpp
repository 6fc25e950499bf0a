// The book as a copy editor is given it: in the order of the source, with the text of all editions, worded as on paper.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

/// A Div for the title and for each passage, whose id is its bookmark. It holds only what Word has a form for: Divs
/// (whose first class is a style), Paragraphs, Headings, Quotes, Lists and Tables; and Text, Code, Numerals,
/// LineBreaks, Styled, Images, Notes, Anchors and Links to sections. A block has a place only if it is a block of the
/// source.
Nodes editors_copy(const Job& job);

/// An ending has a line such as "You have won" unless its text says so, and a change to the text can bring or remove
/// it. This gives a copy those lines as an earlier one had them, so that the two differ only by what was changed.
Nodes with_closings_of(const Nodes& earlier, Nodes copy);

std::string bookmark_of(const Passage& passage);

} // namespace tabook
