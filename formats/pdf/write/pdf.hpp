// The print edition as a PDF: for the screen, or with `press` an interior for print on demand.
#pragma once

#include "formats/pdf/layout/layout.hpp"

namespace tabook {

struct Pdf {
    std::string bytes;
    MeasuredBook measured; // what its pages were made from
};

Pdf make_pdf(const Job& job);

} // namespace tabook
