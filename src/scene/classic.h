// All that render.classic changes before a picture is drawn. render/shaderlib/classic.glsl has the rest.
#pragma once

#include "scene/illumination.h"

namespace airlight {

/// A physical picture's, unless they come from conventionsOf().
struct Conventions {
    bool decodesSrgb = true;
    bool hasSurroundings = true;  ///< Light comes from the sky, and from other surfaces.
    bool simplifiesMeshes = true;
    Shading pbr = Shading::Pbr;     ///< What draws a `pbr` material.
    std::optional<double> white{};  ///< The luminance of unlit white and of classic fog, if the exposure has no say.
};

Conventions conventionsOf(const RenderSettings& settings);

/// A textbook shader has no sun or shadows, and does not divide by pi.
Illumination classicLightsOf(const Scene& scene, std::vector<Light> modelLights);

}  // namespace airlight
