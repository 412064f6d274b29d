#include "assets/volume/volume_file.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "assets/volume/formats.h"
#include "core/failure.h"
#include "core/limits.h"
#include "files/files.h"
#include "image/raster.h"

namespace airlight {
namespace {

DensityGrid readByExtension(const std::filesystem::path& file, const VolumeSource& source) {
    const std::string extension = extensionOf(file);
    if (extension == ".vdb") return readVdb(file, source.grid);
    if (extension == ".npy") return readNpy(file);
    if (isRasterFile(file)) return readSliceSheet(file, source.sheet, source.grid);
    fail(ErrorCode::Unsupported, "a volume is a .vdb, a .npy, or a slice sheet in PNG, TGA, JPEG, TIFF or EXR");
}

void flipRows(DensityGrid& grid) {
    const auto row = [&](int y, int z) { return std::span(&grid.values[grid.indexOf({0, y, z})], grid.size.x); };
    for (int z = 0; z < grid.size.z; ++z) {
        for (int y = 0; y < grid.size.y / 2; ++y) std::ranges::swap_ranges(row(y, z), row(grid.size.y - 1 - y, z));
    }
}

}  // namespace

Diagnostic resamplingWarning(glm::ivec3 from, glm::ivec3 to) {
    return {
        .code = ErrorCode::OverLimit,
        .message = fmt::format("the volume's {} x {} x {} voxels are too many for the device, so it is resampled to "
                               "{} x {} x {}",
                               from.x, from.y, from.z, to.x, to.y, to.z)};
}

VolumeSource VolumeSource::of(const Fog& fog, int frame) {
    std::error_code ignored;
    const bool sequence = numbered(fog.file, frame) && !std::filesystem::exists(fog.file, ignored);
    return {fog.file, fog.grid, fog.sheet, fog.flipY, sequence ? std::optional(frame) : std::nullopt};
}

std::filesystem::path VolumeSource::fileAtFrame() const { return frame ? numbered(file, *frame).value_or(file) : file; }

DensityGrid loadVolume(const VolumeSource& source) {
    const std::filesystem::path file = source.fileAtFrame();
    return located({.file = file}, [&] {
        DensityGrid grid = readByExtension(file, source);
        checkAndMeasure(grid);
        // A simulation often starts or ends with nothing.
        if (grid.peak == 0 && !source.frame) reject("the volume is empty: no voxel has any density");
        if (source.flipY) flipRows(grid);
        if (const glm::ivec3 large = grid.size; sizeForDevice(large) != large) {
            grid = resampled(grid, sizeForDevice(large));
            grid.warnings.push_back(resamplingWarning(large, grid.size));
        }
        for (Diagnostic& warning : grid.warnings) warning.file = file;
        return grid;
    });
}

}  // namespace airlight
