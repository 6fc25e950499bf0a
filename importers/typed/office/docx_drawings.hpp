// The pictures, shapes and text boxes of a Word file, in its newer form and its older.
#pragma once

#include "importers/typed/office/docx_parts.hpp"
#include "importers/typed/office/office.hpp"
#include "importers/typed/reading/line.hpp"

namespace tabook {

/// Adds a drawing's pictures to the line, and a comment for each thing that no book can show. Returns the contents of
/// its text boxes, for the caller to read.
std::vector<Xml> read_docx_drawing(Xml drawing, const OfficeFile& file, const DocxRelations& relations,
                                   const std::string& link, TypedLine& line);

} // namespace tabook
