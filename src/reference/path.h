// Follows one path from the camera, through air, fog and surfaces, until roulette ends it.
#pragma once

#include <array>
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

/// What one path from a sensor found.
struct SensorPath {
    /// Where one of the sensor's two rays ended, if that looks the same from all sides: a matte surface, or an even
    /// sky. Its light then tells of other sensors too.
    struct End {
        Vec3 position{0};  ///< Of the sky, its direction.
        Vec3 normal{0};    ///< 0 for the sky.
        double lux = 0;
    };

    /// Light from an even sky.
    struct SkyLight {
        Vec3 direction;
        double lux;
        bool direct;  ///< It met nothing but glass.
        std::optional<std::size_t> end;
    };

    double lux = 0;  ///< That of the ends is a part of it.
    std::array<End, 2> ends{};
    std::vector<SkyLight> sky{};  ///< Is filled only in a scene that has kept only its sky.
};

/// For a sensor at `sensor.origin` that faces along it. What `found` held is replaced.
void traceLux(const PathScene& world, const Ray& sensor, const Guiding& guiding, const Sampler& sampler,
              SensorPath& found);

/// One estimate of the luminance that an eye sees along a ray.
double traceLuminance(const PathScene& world, const Ray& ray, const Guiding& guiding, const Sampler& sampler);

}  // namespace airlight::reference
