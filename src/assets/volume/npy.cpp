#include "assets/volume/formats.h"
#include "core/limits.h"
#include "files/files.h"
#include "image/npy_array.h"

namespace airlight {
namespace {

/// 8 and 16-bit codes run from 0 to 1, as in a picture.
float fullDensityOf(const NpyArray& array) {
    if (array.type == "u1") return 255;
    if (array.type == "u2") return 65535;
    if (array.type[0] == 'f' || array.type == "b1") return 1;
    throw Failure({.code = ErrorCode::Unsupported,
                   .message = fmt::format("its elements are \"{}\", not floats, uint8, uint16 or bool", array.type),
                   .remedy = "Save it as float32"});
}

glm::ivec3 sizeOf(const NpyArray& array) {
    std::vector<std::size_t> sides = array.shape;
    if (sides.size() == 4 && sides.back() == 1) sides.pop_back();
    if (sides.size() != 3) reject("its shape is ({}), and a volume's is (z, y, x)", array.shapeText);
    for (const std::size_t side : sides) {
        if (side == 0) reject("the volume is empty: its shape is ({})", array.shapeText);
        limits::require(side, limits::volumeSide, "voxels along a side");
    }
    return {sides[2], sides[1], sides[0]};
}

}  // namespace

DensityGrid readNpy(const std::filesystem::path& file) {
    const std::string bytes = readFile(file, limits::assetFileBytes);
    const NpyArray array = NpyArray::parse(bytes);
    const float full = fullDensityOf(array);
    DensityGrid grid{.size = sizeOf(array)};
    const std::size_t count = voxelCount(grid.size);
    limits::require(count, limits::rasterValues, "voxels");
    if (array.storedCount() < count) reject("it is cut short: it has {} of its {} voxels", array.storedCount(), count);
    grid.values.resize(count);
    const glm::u64vec3 size(grid.size);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t to =
            array.firstAxisFastest ? grid.indexOf({i / size.z / size.y, i / size.z % size.y, i % size.z}) : i;
        grid.values[to] = static_cast<float>(array.at(i)) / full;
    }
    return grid;
}

}  // namespace airlight
