// The readers of Word's files and of LibreOffice's. Tracked changes count as accepted. Each goes by a list of the
// elements that it knows or may pass over, and reports any other.
#pragma once

#include "importers/typed/reading/package.hpp"
#include "importers/typed/reading/pictures.hpp"
#include "importers/typed/reading/typescript.hpp"

namespace tabook {

/// A file that is being read, and where its losses and pictures go.
struct OfficeFile {
    Package& package;
    Losses& losses;
    PictureFolder& pictures;
};

/// The part that holds a Word file's text; empty if the package is none of Word's.
std::string main_part_of_docx(Package& package);
Typescript read_docx(const OfficeFile& file);
Typescript read_odt(const OfficeFile& file);

} // namespace tabook
