// What the numbers of a depth map mean.
#pragma once

#include <airlight/photo.h>

#include "photo/analysis/inverse_depth.h"

namespace airlight {

/// What a depth file says of itself.
struct DepthHints {
    bool isZ = false;             ///< It is an EXR's depth channel.
    bool half = false;            ///< Its floats were 16-bit.
    bool namedDisparity = false;  ///< Its name ends as Cityscapes' do.
};

struct DepthUnits {
    DepthFormat format = DepthFormat::Metres;
    double scale = 1;  ///< Stored units per metre, or per pixel of disparity.
};

std::string_view nameOf(DepthFormat format);

/// Fails if nothing says what the units are, or if the map cannot be of those units. Warns if the camera has others.
DepthUnits depthUnitsOf(const PixelView& depth, const DepthHints& hints, const PhotoFogOptions& options,
                        Warnings& warnings);

/// Returns how many values are unknown.
std::size_t decodeDepth(const PixelView& depth, const DepthUnits& units, const DepthHints& hints,
                        const PhotoFogOptions& options, InverseDepthMap& into);

}  // namespace airlight
