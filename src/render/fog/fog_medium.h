// The scene's fogs on the device, and their diffuse light. Surfaces need both, to be lit through the fog.
#pragma once

#include "render/fog/fog_column.h"
#include "render/fog/volume_atlas.h"

namespace airlight {

class FogMedium {
public:
    void record(const Frame& frame, const gpu::Bindings& lights);

    /// For light_paths.glsl, ambient.glsl, froxels.glsl and lamp_clusters.glsl. They last for the frame.
    gpu::Bindings bindings() const;

    const shared::FroxelGridData& grid() const { return uniforms_.grid; }

private:
    void prepare(const Frame& frame, const gpu::Bindings& lights);
    void mapFogsFromLamps(const Frame& frame, const gpu::Bindings& lights);
    void clusterLamps(const Frame& frame, const gpu::Bindings& lights);
    gpu::Bindings tables() const;

    struct Uniforms {
        shared::FogData widest;
        shared::FogListData lists;
        shared::FogColumnData column;
        shared::FroxelGridData grid;
        shared::ClassicFogData classic;
    };

    Uniforms uniforms_{};
    gpu::Bindings uploaded_;
    Memo<VolumeAtlas> atlasInputs_;
    Memo<std::tuple<std::vector<Light>, std::vector<PlacedFog>, Features, Quality>> mapInputs_;
    gpu::Image table_, lists_, atlas_, ambient_, lampFogMaps_, clusters_;
};

}  // namespace airlight
