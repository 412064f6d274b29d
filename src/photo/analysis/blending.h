// Picture = photograph x transmittance + the fog's own light.
#pragma once

#include <span>

#include "photo/analysis/color_guide.h"
#include "photo/analysis/inverse_depth.h"
#include "photo/analysis/lens.h"

namespace airlight {

/// Of even fog, over the distance along each pixel's ray.
void findTransmittance(const InverseDepthMap& map, const Lens& lens, double extinction, std::vector<float>& into);

/// How a picture's samples are to be understood.
struct SampleEncoding {
    bool linear = false;
    bool premultiplied = false;
};

struct FogTerms {
    std::span<const float> transmittance;  ///< One value a pixel, or RGB if there is `inscatter`.
    std::span<const float> inscatter;      ///< RGB, linear. Empty is `airlight` x (1 - transmittance).
    Color airlight;
    bool mixesLight = true;  ///< Or else sRGB codes.
};

/// `into` gives the sample type, and takes the photograph's size and channels.
void blend(const PixelView& photo, SampleEncoding given, const FogTerms& fog, SampleEncoding wanted, Pixels& into);

}  // namespace airlight
