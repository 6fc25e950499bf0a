// Finds the files that the settings name: covers, fonts, the ornament and fillers.
#pragma once

#include "filter/assets/resolver.hpp"
#include "filter/model/book.hpp"

namespace tabook::draft {

void read_design_assets(Book& book, AssetResolver& resolver);

} // namespace tabook::draft
