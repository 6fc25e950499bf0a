// Compares a merged book with what it was meant to become.
#pragma once

#include "filter/collate/corrections.hpp"
#include "filter/model/book.hpp"

namespace tabook::collate {

/// Null stands for a fault that no correction explains.
using Suspects = std::set<Correction*>;

/// The corrections in or next to each paragraph that does not read as it should.
Suspects misread(Regions& regions, const Copy& today, const Copy& merged);

/// The headings of `book` that have another name in `merged`.
std::vector<Place> renamed_passages(const Book& book, const Book& merged, bool matter_too);
/// The links and rules of `book` that `merged` has otherwise, or has robbed of their words.
std::vector<Place> changed_workings(const Book& book, const Book& merged);

/// For each place, the change nearest to it.
Suspects nearest_to(const std::vector<Place>& places, Regions& regions);

} // namespace tabook::collate
