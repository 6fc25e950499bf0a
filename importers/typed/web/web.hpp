// Books that are web pages: loose ones, or those of an EPUB.
#pragma once

#include "importers/typed/reading/package.hpp"
#include "importers/typed/reading/typescript.hpp"
#include "importers/typed/web/pages.hpp"

namespace tabook {

/// In their order. It goes by a list of the elements that it knows or may pass over, and reports any other.
Typescript read_web_pages(const WebPages& pages, Losses& losses, PictureFolder& pictures);

/// Takes out what nearly all pages begin or end with, such as the book's title or links to the next page.
void take_repeated_furniture(Typescript& script);

bool is_epub(const Package& package);
Typescript read_epub(Package& package, Losses& losses, PictureFolder& pictures, Diagnostics& diagnostics);

} // namespace tabook
