// By CommonMark, HTML at the start of a line swallows all up to the next blank one. Authors do not expect that of a
// heading, a fence or the prose after a lone `<br>`.
#pragma once

#include "filter/markdown/parse.hpp"

namespace tabook::draft {

/// The edits that end the parse's HTML blocks where Markdown plainly goes on.
Patches html_ends(const Parse& parse);

} // namespace tabook::draft
