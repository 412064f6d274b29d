// Pictures that hold measurements, such as heights and densities, and not colours.
#pragma once

#include <airlight/types.h>

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace airlight {

struct Raster {
    Size size;
    int channels = 1;  ///< Grey, grey and alpha, RGB, or RGBA.
    /// As stored, with NaN for no data. Rows from the top, and a pixel's channels together.
    std::vector<float> values;
    double white = 1;                ///< The largest code, if they are integers.
    std::optional<Vec2> cellMetres;  ///< Where a GeoTIFF gives it.
    double metresPerValue = 1;

    /// How many values its size asks for. Fails if they are none, or past the limits.
    std::size_t checkedCount() const;
    void allocate() { values.resize(checkedCount()); }

    std::vector<float> channel(int index) const;
};

/// PNG, TGA, JPEG, EXR, Radiance .hdr or TIFF, by the file's extension.
Raster loadRaster(const std::filesystem::path& file);

/// Empty if the file has none of that name.
std::vector<float> loadExrChannel(const std::filesystem::path& file, const std::string& name);

bool isRasterFile(const std::filesystem::path& file);

}  // namespace airlight
