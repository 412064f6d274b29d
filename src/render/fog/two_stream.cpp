#include "render/fog/two_stream.h"

#include <cmath>

namespace airlight {
namespace {

struct Slab {
    Vec3 reflectance, transmittance;
    Streams fromBeam;  ///< Leaving its faces, for a unit of beam at its top.
    Vec3 emitted;      ///< From each face.
    double beamTransmittance;
};

Slab thinSlab(const StreamLayer& layer, double depth, double beamCosine) {
    const double g = layer.anisotropy;
    const Vec3 backward = layer.albedo * 0.75 * (1 - g) * depth;
    const Vec3 absorbed = (1.0 - layer.albedo) * 2.0 * depth;
    const double beamLost = -std::expm1(-depth / beamCosine);
    const double upward = glm::clamp(0.5 - (0.75 * g * beamCosine), 0.0, 1.0);
    return {backward,
            1.0 - backward - absorbed,
            {layer.albedo * beamLost * (1 - upward), layer.albedo * beamLost * upward},
            layer.emission * 2.0 * depth,
            1 - beamLost};
}

Slab doubled(const Slab& half) {
    const Vec3 r = half.reflectance;
    const Vec3 t = half.transmittance;
    const Vec3 echoes = 1.0 / glm::max(1.0 - r * r, 1e-12);
    const Streams lower{half.fromBeam.down * half.beamTransmittance, half.fromBeam.up * half.beamTransmittance};
    const Streams between{(half.fromBeam.down + r * lower.up) * echoes, (lower.up + r * half.fromBeam.down) * echoes};
    return {r + t * t * r * echoes,
            t * t * echoes,
            {lower.down + t * between.down, half.fromBeam.up + t * between.up},
            half.emitted * (1.0 + t * (1.0 + r) * echoes),
            half.beamTransmittance * half.beamTransmittance};
}

Slab slabOf(const StreamLayer& layer, double beamCosine) {
    constexpr double thin = 1e-3;
    constexpr double opaque = 1e4;
    const double depth = glm::min(layer.depth, opaque);
    int doublings = 0;
    while (std::ldexp(depth, -doublings) > thin) ++doublings;
    Slab slab = thinSlab(layer, std::ldexp(depth, -doublings), beamCosine);
    for (int i = 0; i < doublings; ++i) slab = doubled(slab);
    return slab;
}

}  // namespace

std::vector<Streams> solveTwoStream(std::span<const StreamLayer> layers, Vec3 floorAlbedo,
                                    const StreamSources& sources) {
    const std::size_t count = layers.size();
    std::vector<Slab> slabs(count);
    std::vector<Streams> made(count);
    double beam = sources.beam;
    for (std::size_t i = count; i-- > 0;) {
        slabs[i] = slabOf(layers[i], sources.beamCosine);
        const Vec3 emitted = sources.emission ? slabs[i].emitted : Vec3(0);
        made[i] = {slabs[i].fromBeam.down * beam + emitted, slabs[i].fromBeam.up * beam + emitted};
        beam *= slabs[i].beamTransmittance;
    }

    // At each face, up = albedo x down + rising, for all that lies under it.
    std::vector<Vec3> albedo{floorAlbedo};
    std::vector<Vec3> rising{floorAlbedo * beam + sources.fromBelow};
    const auto echoes = [&](std::size_t i) { return 1.0 / glm::max(1.0 - slabs[i].reflectance * albedo[i], 1e-12); };
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 through = slabs[i].transmittance * echoes(i);
        albedo.push_back(slabs[i].reflectance + through * slabs[i].transmittance * albedo[i]);
        rising.push_back(made[i].up + through * (rising[i] + albedo[i] * made[i].down));
    }

    std::vector<Streams> faces(count + 1);
    faces[count].down = Vec3(sources.fromAbove);
    for (std::size_t i = count; i-- > 0;) {
        faces[i].down =
            (slabs[i].transmittance * faces[i + 1].down + made[i].down + slabs[i].reflectance * rising[i]) * echoes(i);
    }
    for (std::size_t i = 0; i <= count; ++i) faces[i].up = albedo[i] * faces[i].down + rising[i];
    return faces;
}

}  // namespace airlight
