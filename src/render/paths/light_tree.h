// A tree over lamps and points on emissive surfaces, from which a path picks one light at each vertex.
#pragma once

#include "render/context/pass_context.h"
#include "trace/traced_geometry.h"

namespace airlight {

struct EmitterPoint {
    Vec3 position, normal;
    Vec3 intensity;  ///< Radiance, times the area that it stands for.
    double density;  ///< As MaterialData::emitterDensity.
};

struct Emitters {
    explicit Emitters(const TracedGeometry& geometry);

    std::vector<EmitterPoint> points;
};

/// For each surface: 0 if it is no light, and else what weighs the points on it against paths that meet it.
std::vector<double> emitterDensitiesOf(const FlatScene& flatScene);

/// For light_tree.glsl. `lamps` are indices into the frame's. `emitters` may be null.
gpu::Args addLightTree(const PassContext& context, const std::string& name, const std::vector<int>& lamps,
                       const std::shared_ptr<const Emitters>& emitters);

}  // namespace airlight
