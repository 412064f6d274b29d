#include "image/raster.h"

#include <algorithm>
#include <array>

#include "core/limits.h"
#include "core/out_of_memory.h"
#include "files/files.h"
#include "image/pixel_codecs.h"

namespace airlight {

PixelFile loadRaster(const std::filesystem::path& file, PixelUse use) {
    PixelFile raster{.pixelLimit = texturePixels};
    decodePixels(readFile(file, limits::assetFileBytes), use, raster);
    return raster;
}

std::vector<float> channelOf(const Pixels& pixels, int channel) {
    std::vector<float> picked(pixels.view().pixelCount());
    for (std::size_t i = 0; i < picked.size(); ++i) picked[i] = sampleOf(pixels, (i * pixels.channels) + channel);
    return picked;
}

std::vector<float> loadExrChannel(const std::filesystem::path& file, const std::string& name) {
    return reportingOutOfMemory([&] {
        PixelFile raster{.pixelLimit = texturePixels};
        decodeExrChannel(readFile(file, limits::assetFileBytes), name, raster);
        return channelOf(raster.pixels, 0);
    });
}

bool isRasterFile(const std::filesystem::path& file) {
    return std::ranges::count(std::array{".png", ".tga", ".jpg", ".jpeg", ".exr", ".tif", ".tiff"}, extensionOf(file)) >
           0;
}

}  // namespace airlight
