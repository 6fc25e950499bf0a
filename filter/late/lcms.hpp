// Little CMS, for a printer's inks.
#pragma once

#include "filter/late/late.hpp"

#include <lcms2.h>

namespace tabook {

TABOOK_LATE(TABOOK_LCMS, cmsBuildGamma);
TABOOK_LATE(TABOOK_LCMS, cmsCloseProfile);
TABOOK_LATE(TABOOK_LCMS, cmsCreateGrayProfile);
TABOOK_LATE(TABOOK_LCMS, cmsCreateTransform);
TABOOK_LATE(TABOOK_LCMS, cmsCreate_sRGBProfile);
TABOOK_LATE(TABOOK_LCMS, cmsD50_xyY);
TABOOK_LATE(TABOOK_LCMS, cmsDeleteTransform);
TABOOK_LATE(TABOOK_LCMS, cmsDoTransform);
TABOOK_LATE(TABOOK_LCMS, cmsFreeToneCurve);
TABOOK_LATE(TABOOK_LCMS, cmsOpenProfileFromFile);
TABOOK_LATE(TABOOK_LCMS, cmsOpenProfileFromMem);

} // namespace tabook
