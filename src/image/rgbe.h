// Radiance's .hdr pictures. Debian 12's stb never returns from one that is cut short.
#pragma once

#include "image/raster.h"

namespace airlight {

Raster decodeRgbe(std::string_view bytes);

}  // namespace airlight
