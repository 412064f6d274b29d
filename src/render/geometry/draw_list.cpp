#include "render/geometry/draw_list.h"

#include <algorithm>
#include <numeric>

#include "core/limits.h"

namespace airlight {
namespace {

/// Their commands fill the 128 MiB that a storage buffer is sure to hold.
constexpr std::size_t mostPieces = 6'000'000;

MeshTarget targetOf(bool forShadows, bool blendedPass, bool holes) {
    if (!forShadows) return blendedPass ? MeshTarget::BlendedLayer : MeshTarget::Gbuffer;
    if (blendedPass) return MeshTarget::Tint;
    return holes ? MeshTarget::MaskedDepth : MeshTarget::Depth;
}

MeshStyle styleOf(Topology topology, const SurfaceTraits& traits) {
    if (topology != Topology::Triangles) return topology == Topology::Lines ? MeshStyle::Lines : MeshStyle::Points;
    return traits.wireframe ? MeshStyle::Wireframe : MeshStyle::Faces;
}

VkCullModeFlags cullModeOf(Cull cull) {
    if (cull == Cull::None) return VK_CULL_MODE_NONE;
    return cull == Cull::Back ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_FRONT_BIT;
}

auto stateOf(const DrawBatch& batch) {
    return std::tie(batch.page, batch.surface, batch.target, batch.style, batch.cull, batch.clockwise);
}

/// It joins the last batch where one draw can do both.
void append(std::vector<DrawBatch>& list, const DrawBatch& next) {
    if (!list.empty() && stateOf(list.back()) == stateOf(next) && list.back().first + list.back().count == next.first) {
        list.back().count += next.count;
    } else {
        list.push_back(next);
    }
}

}  // namespace

SurfaceTraits::SurfaceTraits(const Surface& surface)
    : blended(surface.isBlended()),
      bends(surface.bendsLight()),
      solidParts(surface.hasSolidParts()),
      masked(surface.isMasked()),
      textured(surface.mapsLayers() ||
               std::ranges::any_of(surface.textures, [](const Texture& texture) { return texture.bitmap != nullptr; })),
      castsShadows(surface.castsShadows()),
      wireframe(surface.material.wireframe),
      biased(surface.material.depthBias != 0),
      clockwise(surface.material.winding == Winding::Clockwise),
      cull(surface.cull()) {}

bool isMirrored(const Instance& instance) { return glm::determinant(glm::dmat3(instance.transform)) < 0; }

DrawList::DrawList(const FlatScene& flatScene, const MeshStore& meshes) {
    // Order decides ties in depth, so it depends on nothing but the flat scene.
    std::vector<std::tuple<std::size_t, bool, int>> order;
    for (int id = 0; id < std::ssize(flatScene.instances); ++id) {
        const Instance& instance = flatScene.instances[id];
        if (!instance.outlinesTerrain) order.emplace_back(instance.surface, isMirrored(instance), id);
    }
    std::ranges::sort(order);
    const std::vector<SurfaceTraits> traits(flatScene.surfaces.begin(), flatScene.surfaces.end());
    std::map<const Mesh*, int> firstClusters;
    for (const auto& [surface, mirrored, id] : order) {
        const auto& mesh = flatScene.instances[id].mesh;
        const MeshStore::Place& place = meshes.placeOf(mesh);
        const auto [firstCluster, isNew] = firstClusters.try_emplace(mesh.get(), clusters.size());
        for (const Cluster& cluster : isNew ? mesh->clusters : std::span<const Cluster>()) {
            clusters.push_back({cluster.bounds.centre(), static_cast<int>(levels.size()), cluster.bounds.size() / 2.0,
                                static_cast<int>(cluster.levels.size())});
            for (const auto& [firstIndex, indexCount, error] : cluster.levels) {
                levels.push_back({static_cast<int>(place.firstIndex + firstIndex), static_cast<int>(indexCount),
                                  static_cast<int>(place.firstVertex + cluster.firstVertex), error});
            }
        }
        const SurfaceTraits& own = traits[surface];
        addToBatches({.page = place.page,
                      .surface = surface,
                      .style = styleOf(mesh->topology, own),
                      .cull = cullModeOf(own.cull),
                      .clockwise = mirrored != own.clockwise,
                      .first = static_cast<std::uint32_t>(pieces.size()),
                      .count = static_cast<std::uint32_t>(mesh->clusters.size())},
                     own, mesh->topology);
        for (int i = 0; i < std::ssize(mesh->clusters); ++i)
            pieces.emplace_back(own.wireframe || own.biased || own.bends ? ~id : id, firstCluster->second + i);
        pages.resize(pieces.size(), place.page);
        hasOnlyFaces = hasOnlyFaces && styleOf(mesh->topology, own) == MeshStyle::Faces && !own.biased;
        limits::require(pieces.size(), mostPieces, "instances of clusters of triangles");
    }
}

void DrawList::addToBatches(const DrawBatch& draw, const SurfaceTraits& traits, Topology topology) {
    for (std::size_t kind = 0; kind < batches_.size(); ++kind) {
        const bool forShadows = kind >= 2;
        const bool blendedPass = kind % 2 == 1;
        const bool tints = forShadows && traits.bends;
        if (!(blendedPass ? traits.blended || tints : traits.solidParts && !tints)) continue;
        if (forShadows && (!traits.castsShadows || topology != Topology::Triangles)) continue;
        const bool holes = traits.masked || (traits.blended && !blendedPass);
        DrawBatch next = draw;
        next.target = targetOf(forShadows, blendedPass, holes);
        if (!blendedPass && !holes && (forShadows || (!traits.textured && !traits.biased))) next.surface.reset();
        if (forShadows) std::tie(next.cull, next.clockwise) = std::pair(VK_CULL_MODE_NONE, tints && next.clockwise);
        append(batches_.at(kind), next);
    }
}

}  // namespace airlight
