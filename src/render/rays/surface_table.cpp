#include "render/rays/surface_table.h"

#include <bit>

#include "render/rays/traced_scene_data.h"

namespace airlight {
namespace {

static_assert(static_cast<int>(Blend::Opaque) == shared::opaqueBlend &&
              static_cast<int>(Blend::Mask) == shared::maskBlend);
static_assert(sizeof(VertexAttributes) == 15 * sizeof(float), "mesh_point.glsl reads it as floats");

class ImageArray {
public:
    int indexOf(const gpu::ImageId& image, gpu::Sampling sampling) {
        sampling.mipmaps = false;
        const auto [entry, isNew] = indices_.try_emplace({image.resource.get(), sampling}, args_.size());
        if (isNew) append(image, sampling);
        return entry->second;
    }

    /// Each length needs pipelines of its own, so there are few lengths.
    gpu::Args padded(const gpu::ImageId& blank) && {
        const std::size_t length = std::bit_ceil(std::max<std::size_t>(args_.size(), 16));
        while (args_.size() < length) append(blank, {});
        return std::move(args_);
    }

private:
    void append(const gpu::ImageId& image, const gpu::Sampling& sampling) {
        args_.push_back(gpu::sampled(shared::rayTexturesSlot, image, sampling));
        args_.back().binding.element = args_.size() - 1;
    }

    std::map<std::pair<const gpu::Resource*, gpu::Sampling>, int> indices_;
    gpu::Args args_;
};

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

gpu::Arg addTable(gpu::Graph& graph, int slot, const char* name, const std::shared_ptr<gpu::Blob>& blob) {
    const gpu::BufferId buffer = graph.buffer(name, blob->bytes.size());
    graph.upload(buffer, blob);
    graph.require(buffer);
    return gpu::storage(slot, buffer);
}

}  // namespace

gpu::Args addSurfaceTable(gpu::Graph& graph, const GpuScene& scene) {
    ImageArray images;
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
            maps.push_back({rows[0], texture.uvSet, rows[1],
                            images.indexOf(scene.textures().imageOf(surface, slot), samplingOf(texture.sampling))});
        }
    }
    const std::optional<PlacedTerrain>& placed = scene.terrain().placed();
    shared::RayTerrainData terrain{};
    if (placed) {
        terrain = {placed->bounds.size(), static_cast<float>(placed->bounds.low.y), placed->natural ? 1 : 0,
                   placed->image ? images.indexOf(scene.terrain().drape(), {}) : -1};
    }
    return gpu::Args{addTable(graph, shared::raySurfacesSlot, "ray surfaces", gpu::blobOf(surfaces)),
                     addTable(graph, shared::rayMapsSlot, "ray maps", gpu::blobOf(maps)),
                     addTable(graph, shared::rayTerrainSlot, "ray terrain", gpu::blobOf(terrain)),
                     gpu::sampled(shared::rayHeightsSlot, placed ? scene.terrain().heights() : graph.blank())} +
           std::move(images).padded(graph.blank());
}

}  // namespace airlight
