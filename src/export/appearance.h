// What engines ask for as plain numbers, and Airlight works out as it renders: the exposure and the fog's colour.
#pragma once

#include "export/lighting.h"

namespace airlight::exporting {

struct Appearance {
    double ev100 = 0;  ///< With its compensation.

    /// cd/m2: the F that makes picture = clear picture x T + F (1 - T) hold over the camera's view, where T is the
    /// transmittance of all fog but the volumes.
    Vec3 fogLuminance{0};

    /// What 1 cd/m2 becomes where display white is 1.
    double exposure() const { return 1 / (1.2 * std::exp2(ev100)); }
};

/// Renders small pictures, unless the scene has a fixed exposure and no such fog.
Appearance appearanceOf(const Lighting& lighting, const DeviceOptions& device, const Assets& assets,
                        const Progress& progress);

}  // namespace airlight::exporting
