// A paragraph that begins with an initial two lines high.
#pragma once

#include "formats/pdf/text/paragraph.hpp"

namespace tabook {

struct DropCap {
    Strips lines{};
    double width = 0; // that the initial takes. Below a paragraph of one line, it hangs into what follows.
};

/// No lines if the paragraph does not begin with a capital.
DropCap set_with_drop_cap(Compositor& compositor, Nodes inlines, const Column& column, Place place);

} // namespace tabook
