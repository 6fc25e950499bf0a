// The print edition as a PDF: for the screen, for the press or as a booklet; and its cover.
#pragma once

#include "formats/pdf/layout/layout.hpp"

namespace tabook {

struct Pdf {
    std::string bytes;
    MeasuredBook measured; // what its pages were made from
};

Pdf make_pdf(const Job& job);

struct Cover {
    std::string bytes;
    int pages; // of the interior
    double spine;
};

Cover make_cover(const Job& job);

} // namespace tabook
