// A book's pages as the sheets of a PDF: for the screen, for the press, or folded at home.
#pragma once

#include "formats/pdf/layout/pages.hpp"
#include "formats/pdf/layout/sheet.hpp"

namespace tabook {

/// It points into the pages and the layout.
Document interior_of(const Job& job, const Layout& layout, const std::vector<Page>& pages, const Tag* cover_tag);

} // namespace tabook
