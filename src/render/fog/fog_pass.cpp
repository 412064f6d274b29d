#include "render/fog/fog_pass.h"

#include "shaders/air_shafts_comp.h"
#include "shaders/compose_comp.h"
#include "shaders/fog_columns_comp.h"
#include "shaders/fog_light_comp.h"
#include "shaders/fog_sum_comp.h"
#include "shaders/lamp_core_comp.h"
#include "shaders/lamp_light_comp.h"
#include "shaders/smoothing_comp.h"
#include "shaders/tile_reach_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

void FogPass::light(const Frame& frame, const FogMedium& medium, const Bindings& inputs,
                    const std::optional<Bounced>& bounced) {
    Recorder& recorder = frame.recorder;
    const FroxelGridData& grid = medium.grid();
    const Features& features = frame.setting.features;
    const glm::ivec3 cells(grid.cells, grid.nearSlices + grid.farSlices);
    const auto allocate = [&](Image& image, bool needed, VkFormat format) {
        const glm::ivec3 size = needed ? cells : glm::ivec3(1);
        recorder.ensure(image, {size.x, size.y, size.z, ImageShape::Volume, format});
    };
    const bool keepsDetail =
        ((features.firstFog | features.otherFogs) & detailedFog) != 0 && features.marchesPixels == 0;
    const bool addsLight = features.lampGlow != 0 || (bounced && features.firstFog != 0);
    allocate(airShafts_, features.airShafts != 0, VK_FORMAT_R16G16B16A16_SFLOAT);
    allocate(froxels_, features.firstFog != 0, VK_FORMAT_R32G32B32A32_SFLOAT);
    allocate(scatterers_, addsLight, VK_FORMAT_R32G32B32A32_SFLOAT);
    allocate(extents_, addsLight, VK_FORMAT_R32G32B32A32_SFLOAT);
    allocate(details_, keepsDetail, VK_FORMAT_R32G32B32A32_SFLOAT);
    if (features.firstFog == 0 && features.airShafts == 0) return;

    recorder.label("fog columns");
    recorder.ensure(reach_, {.width = cells.x, .height = cells.y, .format = VK_FORMAT_R32_SFLOAT});
    frame.compute(shaders::tile_reach_comp, inputs + Bindings{target(0, reach_)}, threadsFor(reach_));
    recorder.ensure(columns_, {.width = cells.x, .height = cells.y, .format = VK_FORMAT_R32G32B32A32_UINT});
    frame.compute(shaders::fog_columns_comp, inputs + Bindings{sampled(0, reach_, unfiltered), target(1, columns_)},
                  threadsFor(columns_));
    const auto overColumns = [&](std::string_view name, const Shader& shader, const Bindings& own, int threads = 1) {
        recorder.label(name);
        frame.compute(shader, inputs + own + Bindings{sampled(0, columns_, unfiltered)}, {cells.x, cells.y, threads});
    };
    // There are too few columns to fill a GPU.
    const int slabs = recorder.device.isCpu() ? 1 : cells.z / slicesPerSlab;
    if (features.airShafts != 0) {
        const glm::ivec3 size = (cells + 3) / glm::ivec3(4, 4, 2);
        recorder.ensure(diffuseShares_, {size.x, size.y, size.z, ImageShape::Volume, VK_FORMAT_R16G16B16A16_SFLOAT});
        if (bounced && frame.sample == 0) {
            recorder.label("bounce in fog");
            frame.compute(bounced->onAir, inputs + bounced->inputs + Bindings{target(0, diffuseShares_)},
                          {size.x, size.y, size.z});
        }
        overColumns("fog air shafts", shaders::air_shafts_comp, {target(1, airShafts_), sampled(2, diffuseShares_)});
    }
    if (features.firstFog == 0) return;
    overColumns("fog light", shaders::fog_light_comp,
                {sampled(airShaftsSlot, airShafts_), target(1, froxels_), target(2, scatterers_), target(3, details_),
                 target(4, extents_)},
                slabs);
    const Bindings marched{target(1, froxels_), sampled(2, scatterers_, unfiltered), sampled(3, extents_, unfiltered)};
    if (bounced) overColumns("bounce in fog", bounced->onFog, marched + bounced->inputs, slabs);
    if (features.lampGlow != 0) overColumns("fog lamps", shaders::lamp_light_comp, marched, slabs);
    overColumns("fog sums", shaders::fog_sum_comp, {target(1, froxels_), target(2, scatterers_), target(3, details_)});
    if (features.lampGlow == 0) return;

    // A few samples cancel the pattern by themselves, and keep the shafts sharper.
    if (features.lampShadows == 0 || frame.setting.quality == Quality::Final || frame.sample >= 3) return;
    // The extents have served, so their image takes the result.
    overColumns("fog smoothing", shaders::smoothing_comp, {sampled(1, froxels_, unfiltered), target(2, extents_)});
    std::swap(froxels_, extents_);
}

Bindings FogPass::bindings() const {
    return {sampled(airShaftsSlot, airShafts_), sampled(froxelsSlot, froxels_), sampled(fogDetailsSlot, details_)};
}

void FogPass::compose(const Frame& frame, const FogMedium& medium, const Bindings& inputs, const Image& surfaces) {
    const Setting& setting = frame.setting;
    Recorder& recorder = frame.recorder;
    recorder.label("fog compose");
    const Size layerSize = setting.features.layers != 0 ? setting.size : Size{1, 1};
    recorder.ensure(radiance_, {setting.size.width, setting.size.height});
    recorder.ensure(layers_, {layerSize.width, layerSize.height, LayerCount, ImageShape::Array});
    const Bindings perPixel = inputs + bindings() + Bindings{target(2, radiance_), target(3, layers_)};
    frame.compute(shaders::compose_comp, perPixel + Bindings{sampled(0, surfaces, unfiltered)}, frame.pixels());
    if (setting.features.lampGlow == 0) return;

    recorder.label("fog lamp cores");
    if (frame.sample == 0) {
        cores_ = lampCoresOf(setting, medium.grid());
        cores_.table.upload(recorder, coreTable_);
    }
    if (cores_.tileCount == 0) return;
    frame.compute(shaders::lamp_core_comp,
                  perPixel + Bindings{sampled(0, scatterers_), sampled(4, coreTable_, unfiltered)},
                  {cores_.tileSide, cores_.tileSide, cores_.tileCount});
}

}  // namespace airlight
