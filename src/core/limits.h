// Inputs past these are refused before any work or memory is spent on them. docs/limits.md lists them for users.
#pragma once

#include <cstddef>
#include <string_view>

#include "core/failure.h"

namespace airlight::limits {

constexpr std::size_t sceneFileBytes = std::size_t{16} << 20U;
constexpr std::size_t assetFileBytes = std::size_t{2} << 30U;
constexpr std::size_t pictureSide = 16384;
constexpr std::size_t picturePixels = std::size_t{8192} * 4608;
constexpr std::size_t tiledPixels = std::size_t{16384} * 8192;
constexpr std::size_t textureSide = 16384;
constexpr std::size_t meshElements = 150'000'000;
constexpr std::size_t instances = 1'000'000;
constexpr std::size_t nodeDepth = 256;
constexpr std::size_t materials = 65'000;
constexpr std::size_t lamps = 16384;
constexpr std::size_t shapeSegments = 1024;
constexpr std::size_t profileValues = 1'000'000;
constexpr std::size_t profiles = 256;
constexpr std::size_t fogs = 256;
constexpr std::size_t clouds = 64;
constexpr std::size_t groups = 64;
constexpr std::size_t shots = 1000;
constexpr std::size_t volumeSide = 1'000'000;
constexpr std::size_t rasterValues = std::size_t{1} << 29U;
constexpr std::size_t keys = 100'000;
constexpr std::size_t frames = 1'000'000;
constexpr std::size_t points = 10'000;
constexpr std::size_t gridCells = 1'000'000;
constexpr std::size_t sensors = 100'000;
constexpr std::size_t studiedDays = 3660;
constexpr std::size_t sheetPanels = 400;
constexpr int firstYear = 1600, lastYear = 2999;
constexpr double distance = 1e9;
constexpr double density = 1e6;

// Volumes and terrain past these are resampled, with a warning.
constexpr int deviceVolumeSide = 2048;
constexpr std::size_t deviceVoxels = std::size_t{1} << 26U;
constexpr int deviceTerrainSide = 4096;

inline void require(std::size_t amount, std::size_t limit, std::string_view what) {
    if (amount > limit) fail(ErrorCode::OverLimit, "{} {} is over the limit of {}", amount, what, limit);
}

}  // namespace airlight::limits
