// Cascaded shadow maps for parallel light, and the shadows of lamps and terrain.
// A map is drawn again only if its place or the stage has changed.
#pragma once

#include "render/shadows/cascade_fit.h"
#include "render/shadows/lamp_shadows.h"
#include "render/shadows/terrain_shadows.h"

namespace airlight {

class ShadowPass {
public:
    void record(const Frame& frame, const Rasteriser& rasteriser, VisibleRange visible, const LampMaps& lampMaps);

    /// For visibility.glsl, lamps.glsl and soft_shadow.glsl. They last for the frame.
    gpu::Bindings bindings() const;

private:
    struct Map {
        Vec3 toLight;
        Sphere sphere;
        int generation;

        bool operator==(const Map&) const = default;
    };

    void drawMap(const Frame& frame, const Rasteriser& rasteriser, const Map& map, int layer);

    ShadowMaps maps_;
    std::vector<Memo<Map>> drawn_;
    std::vector<Sphere> cascades_;
    gpu::BufferRange data_;
    LampShadows lamps_;
    TerrainShadows terrain_;
};

}  // namespace airlight
