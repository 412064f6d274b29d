#include "render/fog/volume_atlas.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>

#include "core/limits.h"

namespace airlight {
namespace {

void copyInto(std::vector<std::uint16_t>& texels, const DensityGrid& atlas, const DensityGrid& grid,
              glm::ivec3 corner) {
    for (int z = 0; z < grid.size.z; ++z) {
        for (int y = 0; y < grid.size.y; ++y) {
            const float* row = &grid.values[grid.indexOf({0, y, z})];
            std::transform(row, row + grid.size.x, &texels[atlas.indexOf(corner + glm::ivec3(0, y, z))],
                           [&](float value) { return glm::packHalf1x16(value / grid.peak); });
        }
    }
}

}  // namespace

VolumeAtlas::VolumeAtlas(const std::vector<PlacedFog>& fogs) {
    for (const PlacedFog& fog : fogs) {
        if (fog.texture && std::ranges::count(places_, fog.texture, &Place::grid) == 0)
            places_.push_back({fog.texture});
    }
    double scale = 1;
    while (!layOut(scale)) scale *= 0.9;
}

/// Stacks the textures along Z, and starts another stack beside it when that is full.
bool VolumeAtlas::layOut(double scale) {
    size_ = glm::ivec3(1);
    glm::ivec3 corner(0);
    for (Place& place : places_) {
        place.size = glm::max(glm::ivec3(Vec3(place.grid->size) * scale), 1);
        if (corner.z + place.size.z > limits::deviceVolumeSide) corner = {size_.x, 0, 0};
        place.corner = corner;
        size_ = glm::max(size_, corner + place.size);
        corner.z += place.size.z;
    }
    return size_.x <= limits::deviceVolumeSide && voxelCount(size_) <= 2 * limits::deviceVoxels;
}

const VolumeAtlas::Place& VolumeAtlas::placeOf(const DensityGrid& grid) const {
    return *std::ranges::find_if(places_, [&](const Place& place) { return place.grid.get() == &grid; });
}

std::vector<std::uint16_t> VolumeAtlas::texels() const {
    std::vector<std::uint16_t> texels(voxelCount(size_));
    for (const auto& [grid, corner, size] : places_) {
        if (size == grid->size) {
            copyInto(texels, {size_}, *grid, corner);
        } else {
            copyInto(texels, {size_}, resampled(*grid, size), corner);
        }
    }
    return texels;
}

Warnings VolumeAtlas::warnings() const {
    Warnings all;
    for (const Place& place : places_) std::ranges::copy(place.grid->warnings, std::back_inserter(all));
    if (std::ranges::any_of(places_, [](const Place& place) { return place.size != place.grid->size; })) {
        all.push_back({.code = ErrorCode::OverLimit,
                       .message = "together the volumes have too many voxels for the device, so all are resampled"});
    }
    return all;
}

}  // namespace airlight
