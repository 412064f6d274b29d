#include "render/fog/fog_pass.h"

#include "render/fog/fog_encoding.h"
#include "shaders/ambient_comp.h"
#include "shaders/compose_comp.h"
#include "shaders/fog_light_comp.h"
#include "shaders/tile_reach_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

void FogPass::recordAmbient(const Frame& frame, const Bindings& sky) {
    const Setting& setting = frame.setting;
    Recorder& recorder = frame.recorder;
    if (frame.sample == 0) column_ = solveFogColumn(setting);
    fogs_ = recorder.upload(fogDataOf(setting));
    columnData_ =
        recorder.upload(FogColumnData{.bottom = static_cast<float>(column_.bottom - setting.viewpoint.position.y),
                                      .height = static_cast<float>(column_.height),
                                      .exponent = static_cast<float>(column_.exponent),
                                      .fogCount = static_cast<int>(setting.fogs.size()),
                                      .planetAlbedo = planetAlbedo(setting),
                                      .lightsFromBelow = setting.ground ? 0.0F : 1.0F});
    if (frame.sample > 0) return;
    recorder.label("fog ambient");
    recorder.ensure(ambient_, {columnLevels, 2});
    frame.compute(shaders::ambient_comp,
                  sky + Bindings{uniform(fogColumnSlot, columnData_), storage(0, recorder.upload(column_.levels)),
                                 target(1, ambient_)},
                  {columnLevels / 8, 8});
}

void FogPass::recordLight(const Frame& frame, const Bindings& inputs, const FroxelGridData& grid) {
    Recorder& recorder = frame.recorder;
    if (frame.setting.fogs.empty()) {
        recorder.ensure(froxels_, {.shape = ImageShape::Volume});
        return;
    }
    recorder.label("fog light");
    const glm::ivec2 cells(grid.cells);
    recorder.ensure(reach_, {.width = cells.x, .height = cells.y, .format = VK_FORMAT_R32_SFLOAT});
    recorder.ensure(froxels_,
                    {cells.x, cells.y, static_cast<int>(grid.nearSlices + grid.farSlices), ImageShape::Volume});
    frame.compute(shaders::tile_reach_comp, inputs + Bindings{target(0, reach_)}, threadsFor(reach_));
    frame.compute(shaders::fog_light_comp, inputs + Bindings{sampled(0, reach_, unfiltered), target(1, froxels_)},
                  threadsFor(reach_));
}

void FogPass::recordVeil(const Frame& frame, const Bindings& inputs, const Image& surfaces) {
    const Setting& setting = frame.setting;
    Recorder& recorder = frame.recorder;
    const FroxelGridData grid = froxelGridOf(setting);
    const Bindings all = inputs + bindings() + Bindings{uniform(froxelGridSlot, recorder.upload(grid))};
    recordLight(frame, all, grid);

    recorder.label("compose");
    const Size layerSize = setting.features.layers != 0 ? setting.size : Size{1, 1};
    recorder.ensure(radiance_, {setting.size.width, setting.size.height});
    recorder.ensure(layers_, {layerSize.width, layerSize.height, LayerCount, ImageShape::Array});
    frame.compute(shaders::compose_comp,
                  all + Bindings{sampled(froxelsSlot, froxels_), sampled(0, surfaces, unfiltered),
                                 uniform(1, recorder.upload(classicFogDataOf(setting))), target(2, radiance_),
                                 target(3, layers_)},
                  frame.pixels());
}

Bindings FogPass::bindings() const {
    return {uniform(fogsSlot, fogs_), uniform(fogColumnSlot, columnData_), sampled(ambientSlot, ambient_)};
}

}  // namespace airlight
