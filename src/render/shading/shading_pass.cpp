#include "render/shading/shading_pass.h"

#include "render/shading/albedo_table.h"
#include "shaders/shade_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

std::vector<MaterialData> materialDataOf(const Scene& scene, const Stage& stage) {
    const auto dataOf = [&](const Material& material) {
        const bool lambert = scene.render.shading.value_or(material.shading) == Shading::Lambert;
        return MaterialData{toVector(material.baseColor), static_cast<float>(material.metallic),
                            toVector(material.emission), lambert ? -1.0F : static_cast<float>(material.roughness)};
    };
    std::vector<MaterialData> data{dataOf(scene.ground.material)};
    for (const Surface& surface : stage.surfaces) data.push_back(dataOf(surface.material));
    return data;
}

void ShadingPass::record(const Frame& frame, const Bindings& inputs, const std::vector<MaterialData>& materials) {
    const Setting& setting = frame.setting;
    Recorder& recorder = frame.recorder;
    recorder.label("shading");
    if (recorder.ensure(albedoTable_, {albedoTableSide + 1, albedoTableSide})) {
        static const std::vector<glm::vec4> table = buildAlbedoTable();
        recorder.copy(recorder.upload(table), albedoTable_);
    }
    if (frame.sample == 0) recorder.store(materials_, recorder.upload(materials));
    const Size layerSize = setting.features.layers != 0 ? setting.size : Size{1, 1};
    recorder.ensure(surfaces_, {setting.size.width, setting.size.height});
    recorder.ensure(layers_, {layerSize.width, layerSize.height, LayerCount, ImageShape::Array});
    frame.compute(shaders::shade_comp,
                  inputs + Bindings{storage(materialsSlot, materials_.range()), sampled(albedoTableSlot, albedoTable_),
                                    target(0, surfaces_), target(1, layers_)},
                  frame.pixels());
}

}  // namespace airlight
