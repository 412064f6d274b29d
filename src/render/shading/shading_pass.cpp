#include "render/shading/shading_pass.h"

#include "render/shaderlib/albedo_table.h"
#include "shaders/shade_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

Args addMaterials(Graph& graph, const MaterialTable& materials) {
    static_assert(sizeof(MaterialData) == materialTexels * sizeof(glm::vec4));
    graph.label("shading");
    const ImageId albedos =
        graph.image("albedo table", {.width = albedoTableSide + 2, .height = 2 * albedoTableSide, .usage = 0});
    const bool anySheen = (materials.kinds & sheenMaterial) != 0;
    graph.cached({albedos}, anySheen ? 2 : 1, [&] {
        static const std::vector<glm::vec4> ggx = buildAlbedoTable();
        std::vector<glm::vec4> table = ggx;
        std::ranges::copy(anySheen ? buildSheenTable() : ggx, std::back_inserter(table));
        graph.upload(albedos, blobOf(table));
    });
    std::vector<MaterialData> rows = materials.data;
    rows.resize(materialsPerRow * ((rows.size() / materialsPerRow) + 1));
    const ImageSpec spec{.width = materialTexels * materialsPerRow,
                         .height = static_cast<int>(rows.size() / materialsPerRow),
                         .format = VK_FORMAT_R32G32B32A32_UINT};
    return {texels(materialsSlot, graph.table("materials", spec, rows)), sampled(albedoTableSlot, albedos),
            constant(kMaterials, materials.kinds)};
}

Shaded addShading(const PassContext& context, const FogMedium& medium, const Args& inputs) {
    const FrameParams& params = context.params;
    Graph& graph = context.graph;
    graph.label("shading");
    const Size layerSize = params.layers ? params.size : Size{1, 1};
    const Shaded shaded{
        graph.image("surfaces", {params.size.width, params.size.height}),
        graph.image("surface layers", {layerSize.width, layerSize.height, Shaded::LayerCount, ImageShape::Array})};
    const Args own{data(layerTilesSlot, LayerData{}), target(0, shaded.surfaces), target(1, shaded.layers)};
    for (const LampGroup& group : medium.lampGroups)
        context.compute(shaders::shade_comp, inputs + group.args + own, context.pixels());
    return shaded;
}

void addLayerShading(const PassContext& context, const FogMedium& medium, const Args& inputs, const BufferId& tiles,
                     const ImageId& light, const ImageId& passing) {
    const Args own{storage(layerTilesSlot, tiles), target(0, light), target(1, passing), constant(kBlendedLayer, true)};
    for (const LampGroup& group : medium.lampGroups)
        context.graph.compute(shaders::shade_comp, context.view + inputs + group.args + own, tiles);
}

}  // namespace airlight
