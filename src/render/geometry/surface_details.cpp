#include "render/geometry/surface_details.h"
#include "assets/weathering.h"
#include "render/lights/lamps.h"
#include "shaders/analytic_surfaces_comp.h"
#include "shaders/project_textures_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

Arg addWaterTable(const PassContext& context) {
    const std::optional<PlacedWater>& water = context.params.water;
    if (!water) return texels(waterSlot, context.graph.blank());
    static_assert(std::tuple_size_v<decltype(water->waves)> == waveCount);
    const Vec3 eye = context.params.viewpoint.position;
    std::vector<glm::vec4> row{{water->absorption + water->turbidity, 0}, {water->albedo * water->turbidity, 0}};
    for (const auto& [vector, phase, slope] : water->waves)
        row.emplace_back(vector, glm::mod(phase + glm::dot(vector, {eye.x, eye.z}), 2 * pi), slope);
    return texels(waterSlot, context.graph.table("water", {static_cast<int>(row.size()), 1}, row));
}

void addAnalyticSurfaces(const PassContext& context, const SurfaceDetails& details, const GBuffer& gbuffer,
                         const Arg& water) {
    if (!context.params.water && details.areaLights.empty()) return;
    const FrameParams lights{.lamps = details.areaLights};
    const std::vector<PunctualLightData> rows = lampDataOf(lights, {}, context.params.viewpoint.position);
    context.compute(shaders::analytic_surfaces_comp,
                    addLampTable(context, "lamp faces", rows, {}, 0, rows.size()) +
                        Args{water, constant(kAreaLamps, !rows.empty()), partialTarget(0, gbuffer.texels),
                             target(1, gbuffer.distances), partialTarget(2, gbuffer.instanceIds),
                             data(3, glm::ivec2(details.waterMaterial, details.waterMaterial + 1))},
                    context.pixels());
}

Arg addWeatheringTexture(Graph& graph, bool needed) {
    if (!needed) return sampled(weatheringTextureSlot, graph.blank());
    const Bitmap& bitmap = *weatheringTexture();
    const ImageId image =
        graph.image("weathering", mipmapped(bitmap.size.width, bitmap.size.height, VK_FORMAT_R8G8B8A8_UNORM));
    graph.upload(image, 1, bitmap.rgba.size(), [&bitmap](std::span<std::byte> bytes) {
        std::ranges::copy(std::as_bytes(std::span(bitmap.rgba)), bytes.begin());
    });
    return sampled(weatheringTextureSlot, image, samplingOf({}));
}

}  // namespace

Args addSurfaceDetails(const PassContext& context, const GpuScene& scene, const SurfaceDetails& details,
                       const GBuffer& gbuffer, const Args& materials) {
    Graph& graph = context.graph;
    const FlatScene& flatScene = scene.flatScene();
    const Vec2 eye(context.params.viewpoint.position.x, context.params.viewpoint.position.z);
    graph.label("geometry");
    WeatheringData weathering{.pattern = static_cast<float>(details.pattern), .terrainMaterial = -1};
    for (std::size_t i = 0; i < std::size(weathering.scales); ++i) {
        const Vec2 row = glm::transpose(weatheringScales().at(i / 2))[static_cast<int>(i % 2)];
        weathering.scales[i] = {row, glm::fract(glm::dot(row, eye)), 0};
    }
    Args args{addWaterTable(context), addWeatheringTexture(graph, details.pattern > 0 || details.anyWet),
              constant(kGroundPattern, details.pattern > 0), addLayerTexels(context, scene)};
    const ImageId blank = graph.blank();
    int maps = 0;
    const auto project = [&](const Surface& surface, int first) {
        for (int slot = 0; slot < 4; ++slot) {
            const bool used = surface.textures.at(slot).bitmap != nullptr;
            args.push_back(sampled(firstProjectedSlot + first + slot,
                                   used ? scene.textures().imageOf(surface, slot) : blank, samplingOf({})));
            maps |= used ? 1 << (first + slot) : 0;
        }
        return glm::vec4(surface.material.textureScale, glm::fract(surface.material.textureScale * eye));
    };
    static const Surface none;
    weathering.ground = project(details.ground, 0);
    weathering.terrain = project(flatScene.terrain ? flatScene.surfaces[flatScene.terrain->surface] : none, 4);
    if (flatScene.terrain)
        weathering.terrainMaterial = groundMaterial + 1 + static_cast<int>(flatScene.terrain->surface);
    args = std::move(args) + Args{data(weatheringSlot, weathering), constant(kProjectedMaps, maps)};
    if (maps != 0) {
        context.compute(shaders::project_textures_comp,
                        args + materials + gbuffer.args() + Args{target(0, gbuffer.texels)}, context.pixels());
    }
    addAnalyticSurfaces(context, details, gbuffer, args.front());
    return args;
}

}  // namespace airlight
