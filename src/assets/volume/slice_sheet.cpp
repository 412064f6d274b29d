// Slices of constant Z, tiled in reading order. A tile's columns are X and its rows Y.
#include <algorithm>
#include <array>
#include <cmath>

#include "assets/volume/formats.h"
#include "core/failure.h"
#include "core/text.h"
#include "image/raster.h"

namespace airlight {
namespace {

Size tilesOfCube(Size picture) {
    const double pixels = static_cast<double>(picture.width) * picture.height;
    const int side = static_cast<int>(std::lround(std::cbrt(pixels)));
    if (std::pow(side, 3) != pixels || picture.width % side != 0 || picture.height % side != 0) {
        throw Failure({.message = fmt::format("a sheet of {} x {} pixels is no cube, so its tiles are unknown",
                                              picture.width, picture.height),
                       .remedy = "Give sheet = [columns, rows]"});
    }
    return {picture.width / side, picture.height / side};
}

std::vector<float> densitiesOf(const Pixels& raster, const std::string& name) {
    constexpr std::array<std::string_view, 4> names{"r", "g", "b", "a"};
    const bool hasAlpha = raster.channels == 2 || raster.channels == 4;
    if (!name.empty()) {
        const int index = static_cast<int>(chooseName(name, names, "channel"));
        if (index == 3 && !hasAlpha) reject("it has no alpha channel");
        if (index == 3) return channelOf(raster, raster.channels - 1);
        return channelOf(raster, raster.channels < 3 ? 0 : index);
    }
    const auto varies = [](const std::vector<float>& values) {
        return std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
    };
    std::vector<float> first = channelOf(raster, 0);
    if (!hasAlpha) return first;
    std::vector<float> alpha = channelOf(raster, raster.channels - 1);
    if (!varies(alpha)) return first;
    if (varies(first) && first != alpha) {
        throw Failure({.message = "both its colour and its alpha vary, so either could be the density",
                       .remedy = R"(Give grid = "r" or grid = "a")"});
    }
    return alpha;
}

}  // namespace

DensityGrid readSliceSheet(const std::filesystem::path& file, std::optional<Size> tiles, const std::string& channel) {
    const PixelFile sheet = loadRaster(file);
    const Pixels& raster = sheet.pixels;
    const double white = whiteOf(sheet);
    const auto [width, height] = raster.size;
    const auto [columns, rows] = tiles ? *tiles : tilesOfCube(raster.size);
    if (width % columns != 0 || height % rows != 0) {
        reject("{} x {} pixels do not divide into {} x {} tiles", width, height, columns, rows);
    }
    const std::vector<float> pixels = densitiesOf(raster, channel);
    DensityGrid grid{{width / columns, height / rows, columns * rows}, std::vector<float>(pixels.size())};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const glm::ivec3 voxel(x % grid.size.x, y % grid.size.y, (y / grid.size.y * columns) + (x / grid.size.x));
            grid.values[grid.indexOf(voxel)] = static_cast<float>(pixels[(y * width) + x] / white);
        }
    }
    return grid;
}

}  // namespace airlight
