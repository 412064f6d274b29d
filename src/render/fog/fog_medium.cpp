#include "render/fog/fog_medium.h"

#include "render/fog/fog_encoding.h"
#include "render/fog/fog_lists.h"
#include "render/fog/froxel_grid.h"
#include "shaders/ambient_comp.h"
#include "shaders/lamp_clusters_comp.h"
#include "shaders/lamp_fog_maps_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

void FogMedium::prepare(const Frame& frame, const Bindings& lights) {
    const Setting& setting = frame.setting;
    Recorder& recorder = frame.recorder;
    recorder.label("fog medium");
    const VolumeAtlas atlas(setting.fogs);
    if (atlasInputs_.changedTo(atlas)) {
        recorder.fill(atlas_,
                      {atlas.size().x, atlas.size().y, atlas.size().z, ImageShape::Volume, VK_FORMAT_R16_SFLOAT, 0},
                      atlas.texels());
    }
    std::vector<FogData> fogs = fogDataOf(setting, atlas);
    if (fogs.empty()) fogs.emplace_back();
    recorder.fill(table_,
                  {.width = sizeof(FogData) / sizeof(glm::vec4),
                   .height = static_cast<int>(fogs.size()),
                   .format = VK_FORMAT_R32G32B32A32_UINT},
                  fogs);
    uniforms_.grid = froxelGridOf(setting);
    FogLists lists = fogListsOf(setting, grid());
    lists.table.upload(recorder, lists_);
    uniforms_.widest = fogs.front();
    uniforms_.lists = lists.data;
    uniforms_.classic = classicFogDataOf(setting);

    const FogColumn column = solveFogColumn(setting);
    uniforms_.column = {.bottom = static_cast<float>(column.bottom - setting.viewpoint.position.y),
                        .height = static_cast<float>(column.height),
                        .exponent = static_cast<float>(column.exponent),
                        .planetAlbedo = planetAlbedo(setting),
                        .lightsFromBelow = setting.ground ? 0.0F : 1.0F};
    recorder.ensure(ambient_, {columnLevels, 4});
    frame.compute(shaders::ambient_comp,
                  lights + Bindings{uniform(fogsSlot, recorder.uploadUniforms(uniforms_)),
                                    storage(0, recorder.upload(column.levels)), target(1, ambient_)},
                  {columnLevels / 8, 16});
}

void FogMedium::record(const Frame& frame, const Bindings& lights) {
    if (frame.sample == 0) prepare(frame, lights);
    uploaded_ = {uniform(fogsSlot, frame.recorder.uploadUniforms(uniforms_))};
    if (frame.sample > 0) return;
    mapFogsFromLamps(frame, lights);
    clusterLamps(frame, lights);
}

void FogMedium::clusterLamps(const Frame& frame, const Bindings& lights) {
    const bool needed = !frame.setting.lamps.empty();
    const Threads slabs{grid().clustersAcross,
                        (frame.setting.size.height + grid().clusterSide - 1) / grid().clusterSide,
                        static_cast<int>(grid().nearSlices + grid().farSlices) / slicesPerSlab};
    frame.recorder.ensure(clusters_, {.width = needed ? slabs.x * slabs.y : 1,
                                      .height = needed ? slabs.z * grid().clusterRows : 1,
                                      .format = VK_FORMAT_R32G32B32A32_UINT});
    if (!needed) return;
    frame.recorder.label("lamp clusters");
    frame.compute(shaders::lamp_clusters_comp, lights + uploaded_ + Bindings{target(0, clusters_)}, slabs);
}

void FogMedium::mapFogsFromLamps(const Frame& frame, const Bindings& lights) {
    const Setting& setting = frame.setting;
    if (!mapInputs_.changedTo({setting.lamps, setting.fogs, setting.features, setting.quality})) return;
    const bool needed = setting.features.lampFogMaps != 0;
    const int side = needed ? uniforms_.lists.lampMapsAcross * uniforms_.lists.lampMapSide : 1;
    frame.recorder.ensure(lampFogMaps_, {side, side});
    if (needed) {
        frame.compute(shaders::lamp_fog_maps_comp, lights + tables() + Bindings{target(0, lampFogMaps_)},
                      threadsFor(lampFogMaps_));
    }
}

Bindings FogMedium::bindings() const {
    return tables() +
           Bindings{sampled(lampFogMapsSlot, lampFogMaps_), sampled(lampClustersSlot, clusters_, unfiltered)};
}

Bindings FogMedium::tables() const {
    return uploaded_ + Bindings{sampled(fogTableSlot, table_, unfiltered), sampled(fogListsSlot, lists_, unfiltered),
                                sampled(volumeAtlasSlot, atlas_), sampled(ambientSlot, ambient_)};
}

}  // namespace airlight
