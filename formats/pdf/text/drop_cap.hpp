// A paragraph that begins with an initial two lines high.
#pragma once

#include "formats/pdf/text/paragraph.hpp"

namespace tabook {

/// In a paragraph of one line, the initial stands up instead. Nothing if it does not begin with a capital.
Strips set_with_drop_cap(Compositor& compositor, Nodes inlines, const Column& column, Place place);

} // namespace tabook
