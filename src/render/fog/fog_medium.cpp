#include "render/fog/fog_medium.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/fog/fog_column.h"
#include "render/fog/fog_encoding.h"
#include "render/fog/fog_lists.h"
#include "render/fog/froxel_grid.h"
#include "render/fog/loop_budget.h"
#include "shaders/ambient_comp.h"
#include "shaders/lamp_clusters_comp.h"
#include "shaders/lamp_fog_maps_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

struct FogUniforms {
    FogData widest;
    FogListData lists;
    FogColumnData column;
    FroxelGridData grid;
    ClassicFogData classic;
};

ImageId addVolumeAtlas(Graph& graph, const VolumeAtlas& atlas) {
    const glm::ivec3 size = atlas.size();
    const ImageId image =
        graph.image("volume atlas", {size.x, size.y, size.z, ImageShape::Volume, VK_FORMAT_R16_SFLOAT, 0});
    Version version = 0;
    for (const VolumeAtlas::Place& place : atlas.places()) version = versionOf(version, graph.identify(place.grid));
    graph.upload(image, version, sizeof(std::uint16_t) * voxelCount(size), [atlas](std::span<std::byte> bytes) {
        const std::vector<std::uint16_t> texels = atlas.texels();
        std::ranges::copy(std::as_bytes(std::span(texels)), bytes.begin());
    });
    return image;
}

/// The table, and the block with the first fog in it.
Args addFogTable(Graph& graph, const std::string& name, std::vector<FogData> fogs, FogUniforms block) {
    if (fogs.empty()) fogs.emplace_back();
    block.widest = fogs.front();
    const ImageSpec spec{.width = sizeof(FogData) / sizeof(glm::vec4),
                         .height = static_cast<int>(fogs.size()),
                         .format = VK_FORMAT_R32G32B32A32_UINT};
    return {texels(fogTableSlot, graph.table(name, spec, fogs)), uniforms(fogsSlot, block)};
}

bool mapsLampFogs(const FrameParams& params) {
    return !params.lamps.empty() && exactLampFogsOf(params) < std::ssize(params.fogs);
}

Args constantsOf(const FrameParams& params, FogMedium& medium) {
    std::array<int, 2> kinds{};
    for (const PlacedFog& fog : params.fogs) kinds.at(&fog == params.fogs.data() ? 0 : 1) |= kindOf(fog, params);
    medium.hasDetail = ((kinds[0] | kinds[1]) & detailedFog) != 0;
    medium.hasClouds = ((kinds[0] | kinds[1]) & cloudFog) != 0;
    medium.lampsGlow = !params.fogs.empty() && std::ranges::any_of(params.lamps, glowsInFog);
    return {constant(kFirstFog, kinds[0]),
            constant(kOtherFogs, kinds[1]),
            constant(kClassicFog, params.classicFog && !params.classicFog->hidden),
            constant(kLampGlow, medium.lampsGlow),
            constant(kAirShafts, params.airShafts),
            constant(kExactLampFogs, params.lamps.empty() ? 0 : std::max(exactLampFogsOf(params) - 1, 0)),
            constant(kLampFogMaps, mapsLampFogs(params))};
}

ImageId addLampClusters(const PassContext& context, const std::string& name, const Args& args,
                        const FroxelGridData& grid) {
    if (context.params.lamps.empty()) return context.graph.blank(ImageShape::Flat, VK_FORMAT_R32G32B32A32_UINT);
    const Threads slabs{grid.clustersAcross, (context.params.size.height + grid.clusterSide - 1) / grid.clusterSide,
                        static_cast<int>(grid.nearSlices + grid.farSlices) / slicesPerSlab};
    const ImageId clusters = context.graph.image(
        name,
        {.width = slabs.x * slabs.y, .height = slabs.z * grid.clusterRows, .format = VK_FORMAT_R32G32B32A32_UINT});
    context.graph.label("lamp clusters");
    context.compute(shaders::lamp_clusters_comp, args + Args{target(0, clusters)}, slabs);
    return clusters;
}

ImageId addLampFogMaps(const PassContext& context, const std::string& name, const Args& anchored,
                       const FogListData& lists) {
    if (!mapsLampFogs(context.params)) return context.graph.blank();
    const int side = lists.lampMapsAcross * lists.lampMapSide;
    const ImageId maps = context.graph.image(name, {side, side});
    context.graph.compute(shaders::lamp_fog_maps_comp, anchored + Args{target(0, maps)}, {side, side});
    return maps;
}

}  // namespace

FogMedium addFogMedium(const PassContext& context, const Args& sky, const LampMaps& lampMaps) {
    const FrameParams& params = context.params;
    Graph& graph = context.graph;
    graph.label("fog medium");
    FogMedium medium{.grid = froxelGridOf(params), .lampsCastShadows = lampMaps.anyShadows()};
    FroxelGridData& grid = medium.grid;
    FogLists lists = fogListsOf(params, grid);
    const LoopBudget budget =
        loopBudgetOf(params, lists.longestList + 1, static_cast<int>(grid.nearSlices + grid.farSlices));
    const int groupSize = std::clamp(static_cast<int>(params.lamps.size()), 1, budget.lampsPerGroup);
    medium.threadPerSlab = budget.threadPerSlab;
    grid.mostSteps = budget.stepsPerSlice;
    grid.mostPixelSteps = budget.pixelSteps;
    grid.clusterRows = 1 + ((groupSize + lampsPerWord - 1) / lampsPerWord);
    lists.data.lightSteps = budget.lightSteps;
    lists.data.lampMapsAcross = static_cast<int>(std::ceil(std::sqrt(groupSize)));
    const int groups = std::max((static_cast<int>(params.lamps.size()) + groupSize - 1) / groupSize, 1);
    const auto allAcross = static_cast<int>(lists.data.lampMapsAcross * std::sqrt(groups));
    lists.data.lampMapSide = std::clamp(1024 / allAcross, 4, params.quality.lampFogMapSide);

    const VolumeAtlas atlas(params.fogs);
    const FogColumn column = solveFogColumn(params);
    const Vec3 eye = params.viewpoint.position;
    const FogUniforms block{.lists = lists.data,
                            .column = {.bottom = static_cast<float>(column.bottom - eye.y),
                                       .height = static_cast<float>(column.height),
                                       .exponent = static_cast<float>(column.exponent),
                                       .planetAlbedo = planetAlbedo(params),
                                       .lightsFromBelow = params.ground ? 0.0F : 1.0F},
                            .grid = grid,
                            .classic = classicFogDataOf(params)};
    const Args anywhere = constantsOf(params, medium) + Args{sampled(volumeAtlasSlot, addVolumeAtlas(graph, atlas))};
    medium.args = sky + anywhere + addFogTable(graph, "fogs", fogDataOf(params, atlas, eye), block) +
                  Args{texels(fogListsSlot, lists.table.upload(graph, "fog lists"))};
    const ImageId ambient = graph.image("ambient", {columnLevels, 4});
    context.compute(shaders::ambient_comp, medium.args + Args{data(0, column.levels), target(1, ambient)},
                    {columnLevels / 8, 16});
    medium.args.push_back(sampled(ambientSlot, ambient));

    const FogUniforms anchoredBlock{.lists = {.lampMapsAcross = lists.data.lampMapsAcross,
                                              .lampMapSide = lists.data.lampMapSide,
                                              .lightSteps = lists.data.lightSteps}};
    const Args anchored = viewFrom(params, params.anchor()) + anywhere +
                          addFogTable(graph, "anchored fogs", fogDataOf(params, atlas, params.anchor()), anchoredBlock);
    const std::vector<PunctualLightData> fromEye = lampDataOf(params, lampMaps, eye);
    const std::vector<PunctualLightData> fromAnchor = lampDataOf(params, lampMaps, params.anchor());
    for (int index = 0; index < groups; ++index) {
        const auto named = [&](const char* what) { return fmt::format("{} {}", what, index); };
        const std::size_t first = std::size_t{1} * index * groupSize;
        const std::size_t count = std::min<std::size_t>(groupSize, params.lamps.size() - first);
        graph.label("fog medium");
        LampGroup group{std::span(params.lamps).subspan(first, count),
                        addLampTable(context, named("lamps"), fromEye, lampMaps, first, count),
                        anchored + addLampTable(context, named("anchored lamps"), fromAnchor, lampMaps, first, count)};
        const Arg maps =
            sampled(lampFogMapsSlot, addLampFogMaps(context, named("lamp fog maps"), group.anchored, lists.data));
        const ImageId clusters = addLampClusters(context, named("lamp clusters"), medium.args + group.args, grid);
        group.anchored.push_back(maps);
        group.args = group.args + Args{maps, texels(lampClustersSlot, clusters)};
        medium.lampGroups.push_back(std::move(group));
    }
    medium.args = medium.args + medium.lampGroups.front().args;
    return medium;
}

}  // namespace airlight
