#include "render/rays/surface_table.h"

#include "render/geometry/image_array.h"
#include "render/rays/traced_scene_data.h"

namespace airlight {
namespace {

static_assert(static_cast<int>(Blend::Opaque) == shared::opaqueBlend &&
              static_cast<int>(Blend::Mask) == shared::maskBlend);
static_assert(sizeof(VertexAttributes) == 15 * sizeof(float), "mesh_point.glsl reads it as floats");

shared::RaySurfaceData raySurfaceOf(const Surface& surface) {
    const Material& material = surface.material;
    return {.glassColor = material.transmission * toVector(material.baseColor),
            .metallic = static_cast<float>(material.metallic),
            .opacity = static_cast<float>(material.opacity),
            .alphaCutoff = static_cast<float>(material.alphaCutoff),
            .normalScale = static_cast<float>(surface.normalScale),
            .winding = material.winding == Winding::Clockwise ? -1.0F : 1.0F,
            .blend = static_cast<int>(surface.blend()),
            .absorption = surface.absorption(),
            .reflectance = static_cast<float>(surface.plainReflectance()),
            .bends = surface.bendsLight() ? 1 : 0,
            .refracts = surface.refracts() ? 1 : 0};
}

}  // namespace

gpu::Args addSurfaceTable(gpu::Graph& graph, const GpuScene& scene) {
    ImageArray images(shared::rayTexturesSlot);
    std::vector<shared::RaySurfaceData> surfaces;
    std::vector<shared::RayMapData> maps;
    for (const Surface& surface : scene.flatScene().surfaces) {
        shared::RaySurfaceData& data = surfaces.emplace_back(raySurfaceOf(surface));
        for (int slot = 0; slot < shared::textureCount; ++slot) {
            const Texture& texture = surface.textures.at(slot);
            const bool isRead = texture.bitmap && slot != OcclusionMap;
            data.maps[slot] = isRead ? static_cast<int>(maps.size()) : -1;
            if (!isRead) continue;
            const glm::mat3 rows = glm::transpose(texture.uvTransform);
            gpu::Sampling sampling = samplingOf(texture.sampling);
            sampling.mipmaps = false;
            maps.push_back(
                {rows[0], texture.uvSet, rows[1], images.indexOf(scene.textures().imageOf(surface, slot), sampling)});
        }
    }
    const std::optional<PlacedTerrain>& placed = scene.terrain().placed();
    shared::RayTerrainData terrain{};
    if (placed) {
        terrain = {placed->bounds.size(), static_cast<float>(placed->bounds.low.y), placed->natural ? 1 : 0,
                   placed->image ? images.indexOf(scene.terrain().drape(), {}) : -1};
    }
    return gpu::Args{gpu::storage(shared::raySurfacesSlot, graph.keptBuffer("ray surfaces", gpu::blobOf(surfaces))),
                     gpu::storage(shared::rayMapsSlot, graph.keptBuffer("ray maps", gpu::blobOf(maps))),
                     gpu::storage(shared::rayTerrainSlot, graph.keptBuffer("ray terrain", gpu::blobOf(terrain))),
                     gpu::sampled(shared::rayHeightsSlot, placed ? scene.terrain().heights() : graph.blank())} +
           std::move(images).padded(graph.blank());
}

}  // namespace airlight
