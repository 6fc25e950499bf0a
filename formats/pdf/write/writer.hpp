// Writes a display list as a PDF.
#pragma once

#include "formats/compose/job.hpp"
#include "formats/pdf/layout/sheet.hpp"

namespace tabook {

/// `tags` are those of a document for the screen.
std::string write_pdf(const Job& job, const Document& document, const Tags& tags);

} // namespace tabook
