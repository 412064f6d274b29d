// A place under a layer of clouds: putting it in sun or shade, and the light that it then gets.
#pragma once

#include "optics/cloud_layer.h"

namespace airlight {

enum class Sunshine : std::uint8_t { Gap, Shade };

/// Sets the layer's offset, so that at the first frame the sun reaches all round `site`, or none of it.
void slideOver(Cloud& cloud, Vec3 site, Vec3 toSun, Sunshine wanted);

/// Lux on level ground.
struct LightUnderClouds {
    double fromSun = 0;  ///< For a lux square to the sun. It leaves out the direct light.
    double fromSky = 0;  ///< For a lux of even light on the layer.
};

LightUnderClouds lightUnder(const PlacedCloud& cloud, Vec3 site, Vec3 toSun);

}  // namespace airlight
