// Diffuse light in a stack of horizontal layers: the two-stream equations (Zdunkowski's PIFM), solved by doubling
// and adding. Fluxes are per unit of horizontal area.
#pragma once

#include <span>
#include <vector>

#include "core/math.h"

namespace airlight {

/// With its forward peak already taken out.
struct StreamLayer {
    double depth = 0;
    Vec3 albedo{0};
    double anisotropy = 0;
    Vec3 emission{0};  ///< The flux out of an opaque bank that does not scatter.
};

struct StreamSources {
    double beam = 0;        ///< Flux at the top,
    double beamCosine = 1;  ///< from this far off the zenith.
    double fromAbove = 0, fromBelow = 0;
    bool emission = false;
};

struct Streams {
    Vec3 down{0}, up{0};
};

/// Layers run upward from a floor of `floorAlbedo`. Returns the diffuse flux at each face, the floor's first.
std::vector<Streams> solveTwoStream(std::span<const StreamLayer> layers, Vec3 floorAlbedo,
                                    const StreamSources& sources);

}  // namespace airlight
