#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <algorithm>

#include "assets/volume/formats.h"
#include "export/lighting.h"
#include "image/encoding.h"

namespace airlight::exporting {
namespace {

/// As fine as the texture, the outline and the noise ask. A sheet of 256 a side is 4,096 pixels square.
glm::ivec3 resolutionOf(const PlacedFog& fog) {
    constexpr double most = 256, usual = 96;
    const Vec3 extents = fog.extents();
    Vec3 voxels = fog.texture ? Vec3(fog.texture->size) : Vec3(1);
    if (!fog.texture || fog.noise || fog.softness > 0 || fog.shape != VolumeShape::Box)
        voxels = glm::max(voxels, usual * extents / largest(extents));
    if (fog.noise)
        voxels = glm::max(voxels, glm::min(extents * std::exp2(fog.noise->octaves) / fog.noise->scale, 160.0));
    glm::ivec3 size = glm::max(glm::round(voxels * glm::min(most / largest(voxels), 1.0)), 2.0);
    // A prime number of slices would make the sheet one long strip.
    if (size.z > 16) size.z = (size.z + 7) / 8 * 8;
    return size;
}

/// As a share of the fog's own extinction, with its outline, texture and noise.
DensityGrid baked(const PlacedFog& fog) {
    DensityGrid grid{.size = resolutionOf(fog), .ownPlacement = fog.worldFromBox};
    grid.values.resize(voxelCount(grid.size));
    tbb::parallel_for(0, grid.size.y * grid.size.z, [&](int row) {
        for (glm::ivec3 voxel(0, row % grid.size.y, row / grid.size.y); voxel.x < grid.size.x; ++voxel.x) {
            const Vec3 point = transformPoint(fog.worldFromBox, (Vec3(voxel) + 0.5) / Vec3(grid.size) - 0.5);
            grid.values[grid.indexOf(voxel)] = static_cast<float>(fog.extinctionAt(point) / fullExtinction(fog));
        }
    });
    grid.peak = std::ranges::max(grid.values);
    return grid;
}

/// Every tile is a slice, so that a reader needs only the columns and rows.
Size tilesFor(int slices) {
    int rows = static_cast<int>(std::sqrt(slices));
    while (slices % rows != 0) --rows;
    return {slices / rows, rows};
}

std::string sheetOf(const DensityGrid& grid, Size tiles) {
    const Size size{tiles.width * grid.size.x, tiles.height * grid.size.y};
    std::vector<std::uint16_t> codes(grid.values.size());
    for (int i = 0; i < size.width * size.height; ++i) {
        const glm::ivec2 pixel(i % size.width, i / size.width);
        const glm::ivec3 voxel(pixel.x % grid.size.x, pixel.y % grid.size.y,
                               (pixel.y / grid.size.y * tiles.width) + (pixel.x / grid.size.x));
        codes[i] = static_cast<std::uint16_t>(
            std::lround(65535 * grid.values[grid.indexOf(voxel)] / glm::max(grid.peak, 1e-30F)));
    }
    return encodeGreyPng(size, codes);
}

std::string stemOfVolume(std::size_t index) { return fmt::format("volume-{}", index + 1); }

constexpr const char* volumesFileName = "volumes.json";

}  // namespace

std::vector<std::string> volumeFileNamesOf(const Lighting& lighting) {
    std::vector<std::string> names;
    for (std::ptrdiff_t i = 0; i < std::ranges::count(lighting.fogs, FogKind::Volume, &Fog::kind); ++i)
        names.insert(names.end(), {stemOfVolume(i) + ".vdb", stemOfVolume(i) + ".png"});
    if (!names.empty()) names.emplace_back(volumesFileName);
    return names;
}

void addVolumes(Package& package, const Lighting& lighting) {
    Json index = Json::array();
    for (const PlacedFog& fog : lighting.fogs) {
        if (fog.kind != FogKind::Volume) continue;
        const std::string stem = stemOfVolume(index.size());
        const DensityGrid grid = baked(fog);
        const Size tiles = tilesFor(grid.size.z);
        package.files.emplace_back(stem + ".vdb", encodeVdb(grid));
        package.files.emplace_back(stem + ".png", sheetOf(grid, tiles));
        const glm::dmat4& box = fog.worldFromBox;
        index.push_back({{"name", fog.name},
                         {"vdb", stem + ".vdb"},
                         {"extinction", fullExtinction(fog)},
                         {"sheet", stem + ".png"},
                         {"sheet_tiles", {tiles.width, tiles.height}},
                         {"sheet_extinction", fullExtinction(fog) * grid.peak},
                         {"voxels", {grid.size.x, grid.size.y, grid.size.z}},
                         {"centre", listOf(box[3])},
                         {"edges", {listOf(box[0]), listOf(box[1]), listOf(box[2])}},
                         {"albedo", listOf(toVector(fog.albedo))},
                         {"anisotropy", fog.anisotropy},
                         {"emission", listOf(toVector(fog.emission))}});
        if (fog.texture && glm::any(glm::lessThan(grid.size, fog.texture->size))) {
            package.notCarriedOver.push_back(
                fmt::format("{} is resampled to {} x {} x {} voxels", stem, grid.size.x, grid.size.y, grid.size.z));
        }
    }
    if (!index.empty()) package.add(volumesFileName, index);
}

}  // namespace airlight::exporting
