// The print edition as a PDF: for the screen, for the press or as a booklet; and its cover.
#pragma once

#include "formats/pdf/layout/layout.hpp"

namespace tabook {

struct Pdf {
    std::string bytes;
    MeasuredBook measured;                // what its pages were made from
    std::shared_ptr<const void> workings; // large and slow to free, which a program that is about to end need not do
};

/// Loads what a PDF in this language will need, which another thread may do while the book is read. None depends on it.
void prepare_pdf(const std::string& lang, const std::vector<fs::path>& data_folders);

Pdf make_pdf(const Job& job);

struct Cover {
    std::string bytes;
    int pages; // of the interior
    double spine;
};

Cover make_cover(const Job& job);

} // namespace tabook
