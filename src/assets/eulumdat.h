// EULUMDAT photometry, as European makers give it.
#pragma once

#include <string>
#include "assets/photometry.h"

namespace airlight {

/// For its first set of lamps.
Photometry parseEulumdat(std::string text);

}  // namespace airlight
