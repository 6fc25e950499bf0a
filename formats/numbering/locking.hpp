// A book and its lock: the numbers that it keeps, and what to tell the author about those that it cannot.
#pragma once

#include "filter/model/book.hpp"
#include "formats/numbering/lock.hpp"
#include "shuffler/deal.hpp"

namespace tabook {

/// Each section's number in the lock, or 0.
Numbers locked_numbers(const Book& book, const Lock& lock);

/// Notes the sections that are new, gone or moved, and warns of settings that the lock was not made for.
void report_changes(const Book& book, const Lock& lock, const Numbers& numbers, Workspace& workspace);

Lock make_lock(const Book& book, const Numbers& numbers);

/// The first flag that asks for another shuffle, which sets a lock aside; or nothing.
std::string shuffle_flag(const Settings& settings);

} // namespace tabook
