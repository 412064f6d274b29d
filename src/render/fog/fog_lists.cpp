#include "render/fog/fog_lists.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "render/fog/bundles.h"
#include "render/lights/lamps.h"

namespace airlight {
namespace {

const glm::vec4 lastEntry(0, shared::endOfList, shared::endOfList, 0);

class ListWriter {
public:
    /// All lists start out empty.
    ListWriter(ListTable& table, int lists) : texels_(table.texels) {
        texels_.assign(lists, glm::vec4(lists));
        texels_.push_back(lastEntry);
    }

    void write(int list, const Bundle& bundle, const std::vector<Target>& met) {
        if (met.empty()) return;
        longest = std::max(longest, static_cast<int>(met.size()));
        const auto first = std::ssize(texels_);
        texels_[list].x = static_cast<float>(first);
        for (const Target& target : met)
            texels_.emplace_back(target.index, glm::clamp(bundle.rangeOf(target), -1e35, 1e35), 0);
        std::stable_sort(texels_.begin() + first, texels_.end(), [](glm::vec4 a, glm::vec4 b) { return a.y < b.y; });
        texels_.push_back(lastEntry);
    }

    int longest = 0;

private:
    std::vector<glm::vec4>& texels_;
};

std::vector<Target> targetsOf(const std::vector<PlacedFog>& fogs) {
    std::vector<Target> targets;
    for (int index = 1; index < std::ssize(fogs); ++index) {
        const PlacedFog& fog = fogs[index];
        const double round = fog.shape == VolumeShape::Box ? glm::length(fog.extents()) : largest(fog.extents());
        targets.push_back({index, fog.worldFromBox[3], fog.kind == FogKind::Volume ? round / 2 : infinity});
    }
    return targets;
}

/// The cells span the volumes of the usual size. Their outer ring holds none, and stands for all that lies beyond.
void writeBeamLists(ListWriter& writer, shared::FogListData& data, const FrameParams& params, int beam,
                    std::vector<Target> targets) {
    const glm::dmat3 basis = basisLookingAlong(-params.beams[beam].toLight);
    const double usualRadius = targets[targets.size() / 2].radius;
    Bounds seen;
    for (Target& target : targets) {
        if (target.radius > 8 * usualRadius) target.radius = infinity;
        if (target.radius < infinity)
            seen.add({target.centre * basis - target.radius, target.centre * basis + target.radius});
    }
    if (seen.empty()) seen = {Vec3(0), Vec3(1)};
    const Vec3 cell(Vec2(seen.size()) / (shared::beamListSide - 2.0), 1);
    const Vec3 corner = seen.low - cell;
    for (int axis = 0; axis < 3; ++axis) {
        data.beamCells[(3 * beam) + axis] =
            glm::dvec4(basis[axis], glm::dot(basis[axis], params.viewpoint.position) - corner[axis]) / cell[axis];
    }
    int list = data.firstBeamList + (beam * shared::beamListSide * shared::beamListSide);
    for (int y = 0; y < shared::beamListSide; ++y) {
        for (int x = 0; x < shared::beamListSide; ++x) {
            const Bundle bundle{{basis * (corner + cell * Vec3(x + 0.5, y + 0.5, 0)), basis[2]},
                                glm::length(Vec2(cell)) / 2};
            writer.write(list++, bundle, bundle.meeting(targets));
        }
    }
}

}  // namespace

gpu::ImageId ListTable::upload(gpu::Graph& graph, const std::string& name) {
    // Its height moves in long steps, so that a moving camera seldom makes it anew.
    const std::size_t rows = std::bit_ceil((texels.size() / shared::listTableWidth) + 1);
    texels.resize(rows * shared::listTableWidth);
    return graph.table(name, {shared::listTableWidth, static_cast<int>(rows)}, texels);
}

FogLists fogListsOf(const FrameParams& params, const shared::FroxelGridData& grid) {
    const Tiles tiles(params.size);
    const int beams = static_cast<int>(params.beams.size());
    FogLists lists;
    shared::FogListData& data = lists.data;
    data.tileSide = tiles.side;
    data.tilesAcross = tiles.count.x;
    data.firstBeamList = tiles.count.x * tiles.count.y;
    const std::vector<Target> targets = targetsOf(params.fogs);
    if (targets.empty()) return lists;

    ListWriter writer(lists.table, data.firstBeamList + (beams * shared::beamListSide * shared::beamListSide));
    for (const auto& [tile, bundle, met] : tiles.meeting(params.viewpoint, targets, 1 + (grid.cellSide / 2))) {
        writer.write((tile.y * tiles.count.x) + tile.x, bundle, met);
    }
    for (int beam = 0; beam < beams; ++beam) writeBeamLists(writer, data, params, beam, targets);
    lists.longestList = writer.longest;
    return lists;
}

LampCores lampCoresOf(const FrameParams& params, std::span<const Light> lamps, const shared::FroxelGridData& grid) {
    const Viewpoint& eye = params.viewpoint;
    std::vector<Target> targets;
    for (int index = 0; index < std::ssize(lamps); ++index) {
        const Light& lamp = lamps[index];
        const double distance =
            eye.projection == Projection::Orthographic ? 1 : glm::distance(lamp.position, eye.position);
        const double core = grid.coreCells * grid.cellSide * params.pixelSpread() * distance;
        if (glowsInFog(lamp)) targets.push_back({index, lamp.position, glm::min(core, lamp.range.value_or(core))});
    }
    const Tiles tiles(params.size);
    const std::vector<Tiles::Met> met = tiles.meeting(eye, targets, 0.5);
    LampCores cores{tiles.side, static_cast<int>(met.size())};
    std::vector<glm::vec4>& texels = cores.table.texels;
    texels.resize(met.size());
    for (std::size_t i = 0; i < met.size(); ++i) {
        texels[i] = {met[i].tile * tiles.side, texels.size(), texels.size() + met[i].targets.size()};
        for (const Target& target : met[i].targets) texels.emplace_back(target.index);
    }
    return cores;
}

}  // namespace airlight
