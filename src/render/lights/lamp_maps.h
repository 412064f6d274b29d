// Which shadow maps the lamps get: one for a narrow spot, and a cube of six for any other.
#pragma once

#include "render/context/frame_params.h"
#include "render/lights/lamp_data.h"

namespace airlight {

struct LampFace {
    std::size_t lamp;
    bool ofCube;
    Vec3 position, forward, right;
    double zoom;  ///< One over the tangent of its half-angle.
    double near;
};

struct LampMaps {
    static constexpr std::size_t mostFaces = 2048;

    int side = 1;
    std::vector<LampFace> faces;
    std::size_t lampsLeftOut = 0;
    std::vector<std::vector<shared::HostFaceData>> ofHost;  ///< In place of `faces`: none, one or six for each lamp.

    bool anyShadows() const;
};

std::size_t facesNeededBy(const Light& lamp);

/// The maps shrink as lamps are added, so that their memory stays bounded.
LampMaps lampMapsOf(const FrameParams& params);

}  // namespace airlight
