// Follows one path from the camera, through air, fog and surfaces, until roulette ends it.
#pragma once

#include <functional>
#include "reference/guide.h"
#include "reference/path_scene.h"

namespace airlight::reference {

/// The path's light is `behind` + `inscatter`.
struct PathResult {
    Vec3 behind{0};  ///< From the opaque surface or the sky, as it reaches the camera.
    Vec3 inscatter{0};
    Vec3 transmittance{0};
    Vec3 normal{0}, albedo{0};
    double coverage = 0;
    double distance = infinity;  ///< To the last surface that the camera's ray came to.

    /// For a denoiser: the part of `behind` that is a source itself, and what shows through glass and in mirrors.
    Vec3 sources{0};
    Vec3 shownAlbedo{1}, shownNormal{0};

    /// On a shadow catcher, `behind` is left out. It is `backdrop`, times `caught` over `unshadowed`.
    bool catches = false;
    Vec3 backdrop{0}, caught{0}, unshadowed{0};
};

struct Guiding {
    const Guide& guide;
    std::vector<GuideSample>* samples = nullptr;  ///< Where the path adds what it finds, if anywhere.
};

/// `white` is the luminance of unlit white that follows the exposure.
/// `beyond` is the pixel's part of the night sky.
PathResult tracePath(const PathScene& world, const Ray& fromCamera, double white, Vec3 beyond, const Guiding& guiding,
                     const Sampler& sampler);

/// Hears of the light that a path finds in an even sky: from where, how many lux, and whether it met nothing but glass.
using SkyTally = std::function<void(Vec3 direction, double lux, bool direct)>;

/// One estimate of the lux at `sensor.origin`, on a surface that faces along it. `tally` may be null.
double traceLux(const PathScene& world, const Ray& sensor, const Guiding& guiding, const Sampler& sampler,
                const SkyTally* tally);

/// One estimate of the luminance that an eye sees along a ray.
double traceLuminance(const PathScene& world, const Ray& ray, const Guiding& guiding, const Sampler& sampler);

}  // namespace airlight::reference
