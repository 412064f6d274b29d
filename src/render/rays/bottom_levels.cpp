#include "render/rays/bottom_levels.h"

#include <algorithm>

namespace airlight {
namespace {

/// Unless one group has more. It bounds the scratch memory.
constexpr std::size_t mostTrianglesAtOnce = std::size_t{1} << 20U;

gpu::BottomLevel bottomLevelOf(const gpu::Device& device, const MeshGroup& group) {
    gpu::BottomLevel level;
    for (const StoredMesh& stored : group) {
        for (const Cluster& cluster : stored.mesh->clusters) {
            const DetailLevel& full = cluster.levels.front();
            const StoredMesh::Addresses at = stored.addressesOf(device, cluster);
            const auto indices = std::span(stored.mesh->indices).subspan(full.firstIndex, full.indexCount);
            level.push_back({at.positions, at.indices, full.indexCount / 3,
                             indices.empty() ? 0 : std::ranges::max(indices), stored.transform});
        }
    }
    return level;
}

int rowsPerBand(const HeightField& field) {
    return std::max(static_cast<int>(mostTrianglesAtOnce) / (2 * (field.heights.size.x + 1)), 1);
}

/// The same triangles as Embree's grid. One more ring of vertices hangs from the terrain's edge, as a skirt.
gpu::Triangles stageBand(gpu::Recorder& recorder, const HeightGrid& heights, Vec3 size, int firstRow, int rows) {
    const int across = heights.size.x + 2;
    std::vector<glm::vec3> positions;
    std::vector<glm::uvec3> triangles;
    for (int i = 0; i < across * (rows + 1); ++i) {
        const glm::ivec2 at = glm::ivec2(i % across, firstRow + (i / across)) - 1;
        const glm::ivec2 inside = glm::clamp(at, {0, 0}, heights.size - 1);
        const Vec2 uv = Vec2(inside) / Vec2(heights.size - 1);
        positions.emplace_back(size * (Vec3(uv.x, at == inside ? heights[at] : 0, uv.y) - 0.5));
        if (i % across == across - 1 || i / across == rows) continue;
        triangles.emplace_back(i, i + 1, i + across);
        triangles.emplace_back(i + across + 1, i + across, i + 1);
    }
    const auto staged = [&](std::span<const std::byte> bytes) {
        const gpu::Staging staging = recorder.stage(bytes.size());
        std::ranges::copy(bytes, staging.bytes.begin());
        return gpu::addressOf(recorder.device, staging.range);
    };
    return {staged(std::as_bytes(std::span(positions))), staged(std::as_bytes(std::span(triangles))),
            static_cast<std::uint32_t>(triangles.size()), static_cast<std::uint32_t>(positions.size() - 1)};
}

}  // namespace

StoredMesh::Addresses StoredMesh::addressesOf(const gpu::Device& device, const Cluster& cluster) const {
    const std::size_t vertex = std::size_t{place.firstVertex} + cluster.firstVertex;
    const std::size_t index = std::size_t{place.firstIndex} + cluster.levels.front().firstIndex;
    return {gpu::addressOf(device, page.positions.range()) + (vertex * sizeof(glm::vec3)),
            gpu::addressOf(device, page.attributes.range()) + (vertex * sizeof(VertexAttributes)),
            gpu::addressOf(device, page.indices.range()) + (index * sizeof(std::uint32_t))};
}

bool BottomLevels::update(gpu::Recorder& recorder, gpu::StructureBuilder& builder, const std::vector<MeshGroup>& groups,
                          const std::optional<PlacedTerrain>& terrain) {
    const bool built = updateGroups(recorder, builder, groups);
    if (terrain ? field_ == terrain->field && terrainSize_ == terrain->bounds.size() : !field_) return built;
    for (const Band& band : std::exchange(bands_, {})) recorder.retire(band.structure);
    field_ = terrain ? terrain->field : nullptr;
    if (!terrain) return built;
    terrainSize_ = terrain->bounds.size();
    buildTerrain(recorder, builder);
    return true;
}

bool BottomLevels::updateGroups(gpu::Recorder& recorder, gpu::StructureBuilder& builder,
                                const std::vector<MeshGroup>& groups) {
    decltype(built_) previous = std::exchange(built_, {});
    std::vector<const gpu::StructureBuilder::Structure*> places;
    std::vector<std::pair<const MeshGroup*, gpu::StructureBuilder::Structure*>> arrivals;
    for (const MeshGroup& group : groups) {
        Key key;
        for (const StoredMesh& stored : group) key.emplace_back(stored.mesh, stored.transform);
        built_.insert(previous.extract(key));
        const auto [entry, isNew] = built_.try_emplace(std::move(key));
        if (isNew) arrivals.emplace_back(&group, &entry->second);
        places.push_back(&entry->second);
    }
    for (const auto& entry : previous) recorder.retire(entry.second);
    for (std::size_t first = 0; first < arrivals.size();) {
        std::vector<gpu::BottomLevel> levels;
        std::size_t triangles = 0;
        for (std::size_t i = first; i < arrivals.size() && triangles < mostTrianglesAtOnce; ++i) {
            levels.push_back(bottomLevelOf(recorder.device, *arrivals[i].first));
            for (const gpu::Triangles& part : levels.back()) triangles += part.count;
        }
        for (auto& structure : builder.build(recorder, levels)) *arrivals[first++].second = std::move(structure);
        // Short submissions keep the system from resetting the device.
        if (first < arrivals.size()) recorder.submit(gpu::Recorder::Wait::No);
    }
    groups_.clear();
    for (const gpu::StructureBuilder::Structure* place : places) groups_.push_back(*place);
    return !arrivals.empty();
}

int BottomLevels::bandCountOf(const HeightField& field) { return (field.heights.size.y / rowsPerBand(field)) + 1; }

void BottomLevels::buildTerrain(gpu::Recorder& recorder, gpu::StructureBuilder& builder) {
    const glm::ivec2 cells = field_->heights.size + 1;
    const int rows = rowsPerBand(*field_);
    for (int first = 0; first < cells.y; first += rows) {
        const gpu::BottomLevel band{
            stageBand(recorder, field_->heights, terrainSize_, first, std::min(rows, cells.y - first))};
        bands_.push_back({first, builder.build(recorder, {&band, 1}).front()});
        recorder.limitStaging();
    }
}

}  // namespace airlight
