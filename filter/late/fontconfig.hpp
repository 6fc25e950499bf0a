// Fontconfig, for the PDF.
#pragma once

#include "filter/late/late.hpp"

#include <fontconfig/fontconfig.h>

namespace tabook {

TABOOK_LATE(TABOOK_FONTCONFIG, FcCharSetHasChar);
TABOOK_LATE(TABOOK_FONTCONFIG, FcConfigSubstitute);
TABOOK_LATE(TABOOK_FONTCONFIG, FcDefaultSubstitute);
TABOOK_LATE(TABOOK_FONTCONFIG, FcFontSetDestroy);
TABOOK_LATE(TABOOK_FONTCONFIG, FcFontSort);
TABOOK_LATE(TABOOK_FONTCONFIG, FcInit);
TABOOK_LATE(TABOOK_FONTCONFIG, FcPatternAddInteger);
TABOOK_LATE(TABOOK_FONTCONFIG, FcPatternAddString);
TABOOK_LATE(TABOOK_FONTCONFIG, FcPatternCreate);
TABOOK_LATE(TABOOK_FONTCONFIG, FcPatternDel);
TABOOK_LATE(TABOOK_FONTCONFIG, FcPatternDestroy);
TABOOK_LATE(TABOOK_FONTCONFIG, FcPatternGetBool);
TABOOK_LATE(TABOOK_FONTCONFIG, FcPatternGetCharSet);
TABOOK_LATE(TABOOK_FONTCONFIG, FcPatternGetInteger);
TABOOK_LATE(TABOOK_FONTCONFIG, FcPatternGetString);

} // namespace tabook
