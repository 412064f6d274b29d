// The built-in denoiser: an edge-avoiding à-trous wavelet filter (Dammertz and others 2010), steered by variance
// (Schied and others 2017). What one pixel gains another loses, so the picture keeps its energy.
#pragma once

#include "reference/noisy_picture.h"

namespace airlight::reference {

/// Each pixel's `behind` + `inscatter`.
std::vector<glm::vec3> waveletFiltered(const NoisyPicture& picture);

}  // namespace airlight::reference
