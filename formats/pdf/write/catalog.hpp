// What a PDF says of itself: its title and authors, the standards that it keeps, its outline and its pages' names.
#pragma once

#include "formats/compose/job.hpp"
#include "formats/pdf/layout/sheet.hpp"
#include "formats/pdf/write/objects.hpp"

namespace tabook {

/// The entries of the catalogue, but for its pages and their structure. `pages` are by sheet.
std::string catalog_entries(const Job& job, const Document& document, const std::vector<ObjectId>& pages,
                            PdfFile& file);
/// The catalogue's entry for the metadata that claims PDF/UA.
std::string pdf_ua_entry(const Job& job, PdfFile& file);
/// The trailer's entry, if the file is to have one.
std::string info_entry(const Job& job, const Document& document, PdfFile& file);
bool is_pdf_x(const Job& job, const Document& document);

} // namespace tabook
