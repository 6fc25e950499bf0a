// Pictures that fill a page: plates and covers.
#pragma once

#include "formats/compose/job.hpp"
#include "formats/pdf/text/strip.hpp"

namespace tabook {

/// The picture cut to `page`; or if that would lose too much of it, whole within `margins`, with a warning.
Fixture filling(Fixture picture, const Box& page, const Box& margins, const Job& job);
/// As large as it can be within a box, in its middle.
Fixture within(Fixture picture, const Box& box, const Book& book);

} // namespace tabook
