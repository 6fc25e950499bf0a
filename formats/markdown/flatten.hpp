// The numbered book as one run of blocks, as Pandoc wants it.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

/// Each chapter has a Heading with its id. Links within the book have `#id` as their url.
Nodes flatten(const Job& job);

} // namespace tabook
