// The path tracer's name for toneMap().
#pragma once

#include "image/tone_mapping.h"

namespace airlight {

inline void develop(Picture& picture, const Exposure& exposure) { toneMap(picture, exposure); }

}  // namespace airlight
