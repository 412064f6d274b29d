#include "assets/import/builder.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "assets/import/tiles.h"
#include "assets/import/words.h"
#include "assets/import/zip.h"
#include "assets/outline_shell.h"
#include "core/limits.h"

namespace airlight::imported {
namespace {

bool has(const Patch& patch, std::uint32_t Corner::* attribute) {
    return std::ranges::any_of(patch.corners, [&](const Corner& corner) { return corner.*attribute != absent; });
}

/// Scanners mark a miss with NaN. Returns whether there was one.
bool dropUnplaced(Patch& patch, const VertexPool& pool) {
    const std::size_t step = patch.cornersPerElement(), count = patch.corners.size() / step;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
        Vec3 sum(0);
        for (std::size_t k = 0; k < step; ++k) sum += glm::abs(pool.positions[patch.corners[(i * step) + k].position]);
        if (!std::isfinite(sum.x + sum.y + sum.z)) continue;
        if (largest(sum) > 1e15) fail(ErrorCode::OverLimit, "a vertex lies over 1e15 units from the origin");
        for (std::size_t k = 0; k < step; ++k) patch.corners[(kept * step) + k] = patch.corners[(i * step) + k];
        if (!patch.smoothing.empty()) patch.smoothing[kept] = patch.smoothing[i];
        ++kept;
    }
    patch.corners.resize(kept * step);
    if (!patch.smoothing.empty()) patch.smoothing.resize(kept);
    return kept < count;
}

std::uint64_t hashOf(const Corner* triangle, const VertexPool& pool, std::uint64_t group) {
    std::array<std::uint64_t, 3> hashes{};
    for (std::size_t k = 0; k < 3; ++k) {
        const Vec3 point = pool.positions[triangle[k].position] + 0.0;
        hashes.at(k) = std::hash<std::string_view>()({reinterpret_cast<const char*>(&point), sizeof point});
    }
    const auto [a, b, c] = hashes;
    return ((a + b + c + group) << 1U) | static_cast<std::uint64_t>(((a < b) != (b < c)) != (c < a));
}

}  // namespace

ModelBuilder::ModelBuilder(std::filesystem::path model) : file(std::move(model)) { asset.metresPerUnit.reset(); }

void ModelBuilder::checkFloats(const VertexPool& pool) {
    Bounds bounds;
    for (const Vec3& position : pool.positions) {
        if (std::isfinite(position.x + position.y + position.z)) bounds.add(position);
    }
    const double reach = bounds.farthestFrom(Vec3(0));
    if (reach < 1e5 || reach < 20 * bounds.radius()) return;
    warn(fmt::format("it stores 32-bit coordinates, whose precision so far from the origin is only {:g} units",
                     std::ldexp(1.0, std::ilogb(reach) - 23)));
}

void ModelBuilder::setMaterials(std::vector<MaterialSource> materials) {
    limits::require(materials.size(), limits::materials, "materials");
    for (MaterialSource& material : materials) {
        for (MapSource& map : material.maps) {
            if (map.embedded.empty() && !map.name.empty()) map.embedded = findInArchive(archive, map.name);
        }
    }
    materials_ = surfacesOf(materials, file, asset.warnings);
}

std::size_t ModelBuilder::surfaceFor(const Patch& patch) {
    const bool coloured = !patch.material && has(patch, &Corner::color);
    const bool unlit = patch.topology != Topology::Triangles && !has(patch, &Corner::normal);
    const auto [variant, isNew] = variants_.try_emplace({patch.material, coloured, unlit}, asset.surfaces.size());
    if (isNew) {
        const Surface plain{coloured ? "vertex colours" : "default",
                            {.baseColor = coloured ? Color{} : neutralColor, .roughness = coloured ? 0.9 : 0.55}};
        asset.surfaces.push_back(patch.material ? materials_.at(*patch.material) : plain);
        if (unlit) asset.surfaces.back().material.shading = Shading::Unlit;
    }
    return variant->second;
}

std::vector<Instance> ModelBuilder::build(Patch patch, const VertexPool& pool, std::uint64_t group) {
    if (dropUnplaced(patch, pool)) warn("faces and points whose coordinates are not finite are left out");
    if (patch.corners.empty()) return {};
    const bool textured = patch.material && materials_.at(*patch.material).textures[BaseColorMap].bitmap;
    if (textured && !has(patch, &Corner::uv) && patch.topology == Topology::Triangles)
        warn(fmt::format("material \"{}\" has a texture, but its faces have no UVs", materials_[*patch.material].name));
    // Beside a texture, colours are a scanner's copy of it or a game's masks. All black, they were never painted.
    if ((textured && has(patch, &Corner::uv)) ||
        std::ranges::all_of(patch.corners, [](const Corner& corner) { return corner.color == 0; })) {
        for (Corner& corner : patch.corners) corner.color = absent;
    }
    const std::size_t surface = surfaceFor(patch);
    if (patch.topology == Topology::Triangles && !materials_.empty()) {
        for (std::size_t i = 0; i < patch.corners.size(); i += 3)
            faces_.push_back({hashOf(&patch.corners[i], pool, group), surface});
    }
    std::vector<Instance> instances;
    for (const Tile& tile : tilesOf(patch, pool)) {
        if (tile.rounding > 2 * tolerance && tile.mesh->bounds.radius() * asset.metresPerUnit.value_or(1) > 1e5)
            warn("some faces lie too far apart to keep their precision of a millimetre");
        instances.push_back({tile.mesh, surface, glm::translate(glm::dmat4(1), tile.origin)});
    }
    return instances;
}

void ModelBuilder::place(const std::vector<Instance>& instances, int node, const glm::dmat4& transform) {
    limits::require(asset.instances.size() + instances.size(), limits::instances, "instances");
    for (const Instance& instance : instances)
        asset.instances.push_back({instance.mesh, instance.surface, transform * instance.transform, node});
}

void ModelBuilder::addNode(const std::string& name, std::vector<Patch> patches, const VertexPool& pool) {
    Bounds bounds;
    for (Patch& patch : patches) {
        const std::vector<Instance> instances = build(std::move(patch), pool);
        for (const Instance& instance : instances) bounds.add(boundsOf(instance));
        place(instances, static_cast<int>(asset.nodes.size()), glm::dmat4(1));
    }
    if (!bounds.empty()) asset.nodes.push_back({printable(name), -1, bounds.centre()});
}

std::vector<bool> ModelBuilder::surfacesWithOwnBacks() {
    std::vector<bool> backed(asset.surfaces.size(), false);
    if (backed.size() < 2) return backed;
    std::ranges::sort(faces_, {}, &Face::hash);
    for (const Face& face : faces_) backed[face.surface] = true;
    for (const Face& face : faces_) {
        if (backed[face.surface])
            backed[face.surface] = std::ranges::binary_search(faces_, face.hash ^ 1U, {}, &Face::hash);
    }
    return backed;
}

ModelAsset ModelBuilder::finish() {
    if (asset.instances.empty()) warn("it holds nothing to draw");
    // None of these formats promises a winding, so faces show from both sides. But an outline shell would then hide
    // its model, and faces that are given once for each side, as SketchUp does, would fight.
    exemptOutlineShells(asset);
    const std::vector<bool> backed = surfacesWithOwnBacks();
    for (std::size_t i = 0; i < backed.size(); ++i) {
        Material& material = asset.surfaces[i].material;
        material.cull = backed[i] || !material.shadows ? Cull::Back : Cull::None;
    }
    return std::move(asset);
}

}  // namespace airlight::imported
