// Lights the radiance cache, and looks it up for surfaces and fog.
#pragma once

#include "render/fog/fog_pass.h"
#include "render/gi/cache_store.h"
#include "render/rays/ray_tracer.h"

namespace airlight {

struct LitCache {
    gpu::Args probes;  ///< For probes.glsl.
    gpu::ImageId radiances{};
};

/// What shaders name where a frame has no cache.
LitCache noCache(gpu::Graph& graph);

LitCache addCacheLighting(const PassContext& context, const DeviceCache& cache, const RayTracer& tracer,
                          const FogMedium& medium, const gpu::ImageId& surround, const gpu::Args& lampShadows);

/// For lookups.glsl, where no paths are traced. `inputs` are the medium's and the G-buffer.
gpu::Args addSurfaceLookups(const PassContext& context, const LitCache& lit, const gpu::Args& inputs);

/// `checks` are those of FogChecks, if paths have made any.
BouncedFogLight addFogLookups(const PassContext& context, const DeviceCache& cache, const LitCache& lit,
                              const FogMedium& medium, gpu::ImageId checks);

}  // namespace airlight
