// An array of shadow maps: the depth of opaque surfaces and, at half that size, the tint of blended ones.
#pragma once

#include "render/geometry/gpu_scene.h"

namespace airlight {

/// What casts shadows in a frame.
struct Casters {
    const World& world;
    const GpuScene& scene;
    bool tints;    ///< Blended surfaces do,
    bool terrain;  ///< and the terrain.
    bool absorbs;  ///< Some of the first are solids that do.
};

class ShadowMaps {
public:
    ShadowMaps(const PassContext& context, const Casters& casters, const std::string& name, int side, int layers,
               bool withTerrain);

    /// It is drawn again only if the view has changed, or a caster within it.
    void add(RasterView view, int layer) const;

    gpu::Args args(int depthSlot, int tintSlot) const {
        return {gpu::texels(depthSlot, depths_), gpu::sampled(tintSlot, tints_)};
    }

private:
    const PassContext& context_;
    const Casters& casters_;
    bool withTerrain_;
    const ComputeRaster* compute_;
    gpu::ImageId depths_, tints_;
};

}  // namespace airlight
