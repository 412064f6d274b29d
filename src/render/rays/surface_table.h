// A flat scene's surfaces and textures, in tables that any ray can index.
#pragma once

#include "render/geometry/gpu_scene.h"

namespace airlight {

/// For mesh_point.glsl and surface_hit.glsl.
gpu::Args addSurfaceTable(gpu::Graph& graph, const GpuScene& scene);

}  // namespace airlight
