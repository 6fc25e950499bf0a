// The wrap-around cover of a paperback: back, spine and front on one sheet.
#pragma once

#include "formats/pdf/layout/sheet.hpp"
#include "formats/pdf/text/paragraph.hpp"

namespace tabook {

/// `pages` are those of the press interior. The result points into the compositor's fonts.
Document cover_of(const Job& job, Compositor& compositor, int pages);

} // namespace tabook
