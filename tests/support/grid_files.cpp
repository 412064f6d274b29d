#include "support/grid_files.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <fmt/core.h>
#include <openvdb/openvdb.h>
#include <png.h>
#include <tiffio.h>

#include <array>

namespace airlight::test {
namespace {

void forEachVoxel(glm::ivec3 size, const std::function<void(glm::ivec3)>& visit) {
    for (int i = 0; i < size.x * size.y * size.z; ++i) visit({i % size.x, i / size.x % size.y, i / size.x / size.y});
}

}  // namespace

DensityGrid gridOf(glm::ivec3 size, const std::function<double(glm::ivec3)>& density) {
    DensityGrid grid{size};
    forEachVoxel(size, [&](glm::ivec3 voxel) { grid.values.push_back(static_cast<float>(density(voxel))); });
    return grid;
}

std::string npyOf(std::string_view dictionary, std::string_view elements) {
    return fmt::format("\x93NUMPY{:c}{:c}{:c}{:c}{:117}\n{}", 1, 0, 118, 0, dictionary, elements);
}

std::string npyOf(const DensityGrid& grid) {
    return npyOf(fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}, {}), }}", grid.size.z,
                             grid.size.y, grid.size.x),
                 {reinterpret_cast<const char*>(grid.values.data()), sizeof(float) * grid.values.size()});
}

fs::path writeVdb(const fs::path& file, const std::vector<VdbGrid>& grids) {
    openvdb::initialize();
    openvdb::GridPtrVec written;
    for (const VdbGrid& grid : grids) {
        const auto sparse = openvdb::FloatGrid::create();
        sparse->setName(grid.name);
        sparse->setTransform(openvdb::math::Transform::createLinearTransform(grid.voxelSize));
        sparse->transform().postTranslate({grid.origin.x, grid.origin.y, grid.origin.z});
        forEachVoxel(grid.voxels.size, [&](glm::ivec3 at) {
            sparse->tree().setValue({at.x, at.y, at.z}, grid.voxels.values[grid.voxels.indexOf(at)]);
        });
        if (grid.tile) sparse->tree().addTile(1, {grid.tile->x, grid.tile->y, grid.tile->z}, 1, true);
        written.push_back(sparse);
    }
    openvdb::io::File(file).write(written);
    return file;
}

fs::path writePng16(const fs::path& file, Size size, const std::vector<float>& codes) {
    const std::vector<std::uint16_t> words(codes.begin(), codes.end());
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(size.width),
                    .height = static_cast<png_uint_32>(size.height),
                    .format = PNG_FORMAT_LINEAR_Y};
    EXPECT_TRUE(png_image_write_to_file(&image, file.c_str(), 0, words.data(), 0, nullptr));
    return file;
}

fs::path writeExr(const fs::path& file, Size size, const std::vector<float>& values) {
    Imf::Header header(size.width, size.height);
    header.channels().insert("Y", Imf::Channel(Imf::FLOAT));
    Imf::FrameBuffer frame;
    frame.insert("Y", Imf::Slice::Make(Imf::FLOAT, values.data(), header.dataWindow()));
    Imf::OutputFile output(file.c_str(), header);
    output.setFrameBuffer(frame);
    output.writePixels(size.height);
    return file;
}

fs::path writeGeoTiff(const fs::path& file, Size size, std::vector<float> values, Vec2 cellMetres, const char* noData) {
    TIFF* tiff = TIFFOpen(file.c_str(), "w");
    std::string scaleName = "ModelPixelScale", noDataName = "GDALNoData";
    const std::array<TIFFFieldInfo, 2> tags{{{33550, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, scaleName.data()},
                                             {42113, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, noDataName.data()}}};
    TIFFMergeFieldInfo(tiff, tags.data(), tags.size());
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, size.width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, size.height);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 32);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, 2);
    TIFFSetField(tiff, tags[0].field_tag, 3, std::array{cellMetres.x, cellMetres.y, 0.0}.data());
    TIFFSetField(tiff, tags[1].field_tag, noData);
    for (int row = 0; row < size.height; ++row) TIFFWriteScanline(tiff, &values[row * size.width], row, 0);
    TIFFClose(tiff);
    return file;
}

fs::path writeSheet(const fs::path& file, const DensityGrid& grid, int columns) {
    const Size size{columns * grid.size.x, grid.size.z / columns * grid.size.y};
    std::vector<float> codes(grid.values.size());
    forEachVoxel(grid.size, [&](glm::ivec3 at) {
        const glm::ivec2 pixel = glm::ivec2(at.z % columns, at.z / columns) * glm::ivec2(grid.size) + glm::ivec2(at);
        codes[(pixel.y * size.width) + pixel.x] = std::round(65535 * grid.values[grid.indexOf(at)]);
    });
    return writePng16(file, size, codes);
}

}  // namespace airlight::test
