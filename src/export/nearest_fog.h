// The one exponential height fog that engines have, fitted to a scene's.
#pragma once

#include "export/lighting.h"

namespace airlight::exporting {

struct NearestFog {
    double extinction = 0;  ///< Per metre, at `height`.
    double height = 0, scaleHeight = 1;
    Vec3 albedo{1};
    double anisotropy = 0;

    /// For a fog that cannot vary with height.
    double extinctionAt(double y) const { return extinction * std::exp(-glm::max(y - height, 0.0) / scaleHeight); }
};

/// A lone height fog is itself. Others keep their optical depth and mean height over the scene's floor. Unset for none.
std::optional<NearestFog> nearestFogOf(const Lighting& lighting, std::vector<std::string>& lost);

}  // namespace airlight::exporting
