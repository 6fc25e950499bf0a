// The sheet that a reader of a book with rules photocopies. It names nothing that must be found.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

Nodes adventure_sheet(const Job& job, Edition edition);
/// "Talents (choose 2):"
std::string talents_heading(const Job& job, std::size_t group);
/// Whether the node is the empty `::: sheet` that says where it is printed.
bool marks_sheet_place(const Node& node);
bool has_sheet_place(const Book& book, Edition edition);

} // namespace tabook
