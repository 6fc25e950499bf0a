// The print edition as a PDF: for the screen, or with `press` an interior for print on demand.
#pragma once

#include "formats/pdf/layout.hpp"

namespace tabook {

std::string make_pdf(const Job& job, const Layout& layout, Compositor& compositor);

} // namespace tabook
