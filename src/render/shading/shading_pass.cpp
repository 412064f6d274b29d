#include "render/shading/shading_pass.h"

#include "render/shading/albedo_table.h"
#include "shaders/shade_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

Bindings ShadingPass::tables(BufferRange tiles) const {
    return {sampled(materialsSlot, materials_, unfiltered), sampled(albedoTableSlot, albedoTable_),
            storage(layerTilesSlot, tiles)};
}

void ShadingPass::record(const Frame& frame, const Bindings& inputs, const std::vector<MaterialData>& materials) {
    const Setting& setting = frame.setting;
    Recorder& recorder = frame.recorder;
    recorder.label("shading");
    if (recorder.ensure(albedoTable_, {albedoTableSide + 1, albedoTableSide})) {
        static const std::vector<glm::vec4> table = buildAlbedoTable();
        recorder.copy(recorder.upload(table), albedoTable_);
    }
    if (frame.sample == 0) {
        static_assert(sizeof(MaterialData) == materialTexels * sizeof(glm::vec4));
        std::vector<MaterialData> rows = materials;
        rows.resize(materialsPerRow * ((rows.size() / materialsPerRow) + 1));
        const int height = static_cast<int>(rows.size() / materialsPerRow);
        recorder.fill(
            materials_,
            {.width = materialTexels * materialsPerRow, .height = height, .format = VK_FORMAT_R32G32B32A32_UINT}, rows);
    }
    const Size layerSize = setting.features.layers != 0 ? setting.size : Size{1, 1};
    recorder.ensure(surfaces_, {setting.size.width, setting.size.height});
    recorder.ensure(layers_, {layerSize.width, layerSize.height, LayerCount, ImageShape::Array});
    frame.compute(shaders::shade_comp,
                  inputs + tables(recorder.upload(LayerData{})) + Bindings{target(0, surfaces_), target(1, layers_)},
                  frame.pixels());
}

void ShadingPass::recordLayer(const Frame& frame, const Bindings& inputs, BufferRange tiles, const Image& light,
                              const Image& passing) const {
    Features features = frame.setting.features;
    features.blendedLayer = 1;
    frame.recorder.dispatch(shaders::shade_comp, features.constants(),
                            inputs + tables(tiles) + Bindings{frame.view, target(0, light), target(1, passing)}, tiles);
}

}  // namespace airlight
