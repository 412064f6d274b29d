// The only file that includes OpenVDB, whose headers are slow to compile.
#include <fmt/format.h>
#include <openvdb/io/Stream.h>
#include <openvdb/openvdb.h>

#include <fstream>
#include <glm/gtc/type_ptr.hpp>
#include <sstream>

#include "assets/volume/formats.h"
#include "core/limits.h"
#include "files/files.h"

namespace airlight {
namespace {

glm::ivec3 voxelOf(const openvdb::Coord& coord) { return {coord.x(), coord.y(), coord.z()}; }

openvdb::GridPtrVecPtr readGrids(const std::filesystem::path& file) try {
    openvdb::initialize();
    std::ifstream stream(file, std::ios::binary);
    // OpenVDB never checks a read, and would go on with whatever a short file leaves in its buffers.
    stream.exceptions(std::ios::failbit | std::ios::badbit);
    return openvdb::io::Stream(stream, false).getGrids();
} catch (const std::ios::failure&) {
    reject("the VDB file is cut short");
} catch (const std::bad_alloc&) {
    throw;
} catch (const std::exception& error) {
    reject("it is not a readable VDB file ({})", error.what());
}

const openvdb::GridBase& chooseGrid(const openvdb::GridPtrVec& grids, const std::string& name) {
    if (grids.empty()) reject("the volume is empty: the file has no grids");
    if (name.empty() && grids.size() == 1) return *grids.front();
    const std::string wanted = name.empty() ? "density" : name;
    std::vector<std::string> present;
    for (const openvdb::GridBase::Ptr& grid : grids) {
        if (grid->getName() == wanted) return *grid;
        present.push_back(fmt::format("\"{}\"", grid->getName()));
    }
    throw Failure({.message = fmt::format("there is no grid \"{}\"; the file has {}", wanted, fmt::join(present, ", ")),
                   .remedy = "Name one with the fog's grid key"});
}

/// Voxel centres lie at whole indices.
glm::dmat4 placementOf(const openvdb::math::Transform& transform, const openvdb::CoordBBox& box) {
    const auto world = [&](Vec3 index) {
        const openvdb::Vec3d point = transform.indexToWorld(openvdb::Vec3d(index.x, index.y, index.z));
        return Vec3(point.x(), point.y(), point.z());
    };
    const Vec3 centre = (Vec3(voxelOf(box.min())) + Vec3(voxelOf(box.max()))) / 2.0;
    glm::dmat4 matrix(1);
    for (int axis = 0; axis < 3; ++axis) {
        matrix[axis] = {world(centre + glm::dmat3(box.dim()[axis])[axis]) - world(centre), 0};
    }
    matrix[3] = {world(centre), 1};
    return matrix;
}

template <class Grid>
DensityGrid densify(const Grid& sparse) {
    const openvdb::CoordBBox box = sparse.evalActiveVoxelBoundingBox();
    if (box.empty()) return {glm::ivec3(1), {0}};
    const Vec3 sides = Vec3(voxelOf(box.max())) - Vec3(voxelOf(box.min())) + 1.0;
    limits::require(static_cast<std::size_t>(largest(sides)), limits::volumeSide, "voxels along a side");
    const glm::ivec3 fine(sides);
    DensityGrid grid{.size = sizeForDevice(fine), .ownPlacement = placementOf(sparse.transform(), box)};
    grid.values.resize(voxelCount(grid.size));
    // An active tile comes as one value with a larger box.
    for (auto active = sparse.cbeginValueOn(); active; ++active) {
        const openvdb::CoordBBox block = active.getBoundingBox();
        const auto value = static_cast<float>(*active);
        requireDensity(value, voxelOf(block.min()));
        deposit(grid, fine, voxelOf(block.min() - box.min()), voxelOf(block.max() - box.min()) + 1, value);
    }
    if (grid.size != fine) grid.warnings.push_back(resamplingWarning(fine, grid.size));
    return grid;
}

}  // namespace

std::string encodeVdb(const DensityGrid& grid) {
    openvdb::initialize();
    const auto sparse = openvdb::FloatGrid::create();
    sparse->setName("density");
    sparse->setGridClass(openvdb::GRID_FOG_VOLUME);
    const glm::dmat4 worldFromIndex =
        *grid.ownPlacement * placement(0.5 / Vec3(grid.size) - 0.5, Vec3(0), 1.0 / Vec3(grid.size));
    sparse->setTransform(
        openvdb::math::Transform::createLinearTransform(openvdb::Mat4d(glm::value_ptr(worldFromIndex))));
    openvdb::FloatGrid::Accessor voxels = sparse->getAccessor();
    for (int i = 0; i < std::ssize(grid.values); ++i) {
        if (grid.values[i] > 0) {
            voxels.setValue({i % grid.size.x, i / grid.size.x % grid.size.y, i / grid.size.x / grid.size.y},
                            grid.values[i]);
        }
    }
    std::ostringstream bytes(std::ios::binary);
    openvdb::io::Stream stream(bytes);
    // Not every program's OpenVDB has Blosc.
    stream.setCompression(openvdb::io::COMPRESS_ZIP | openvdb::io::COMPRESS_ACTIVE_MASK);
    stream.write(openvdb::GridCPtrVec{sparse});
    return bytes.str();
}

DensityGrid readVdb(const std::filesystem::path& file, const std::string& gridName) {
    requireReadable(file, limits::assetFileBytes);
    const openvdb::GridPtrVecPtr grids = readGrids(file);
    const openvdb::GridBase& grid = chooseGrid(*grids, gridName);
    if (grid.getGridClass() == openvdb::GRID_LEVEL_SET) {
        reject("grid \"{}\" is a level set, which holds distances and not densities", grid.getName());
    }
    if (!grid.transform().isLinear()) fail(ErrorCode::Unsupported, "grid \"{}\" is a frustum", grid.getName());
    if (grid.isType<openvdb::FloatGrid>()) return densify(static_cast<const openvdb::FloatGrid&>(grid));
    if (grid.isType<openvdb::DoubleGrid>()) return densify(static_cast<const openvdb::DoubleGrid&>(grid));
    reject("grid \"{}\" holds {} values, and a density is float or double", grid.getName(), grid.valueType());
}

}  // namespace airlight
