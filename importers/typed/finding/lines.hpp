// Brings out the lines and blocks that may begin a section or be a table's row, wherever the typist has put them.
#pragma once

#include "importers/typed/reading/typescript.hpp"

namespace tabook {

/// Takes the blocks out of each quotation, div or table that holds sections; with `all`, out of every one.
TypedBlocks unboxed(TypedBlocks blocks, bool all);
/// Cuts paragraphs into their lines, of which all but the first are marked as continuing.
TypedBlocks with_lines_apart(TypedBlocks blocks);
/// Makes tables of the lines that tabs set in columns, and joins the other pieces of paragraphs again.
TypedBlocks with_lines_together(TypedBlocks blocks);

} // namespace tabook
