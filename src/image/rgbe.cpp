#include "image/rgbe.h"

#include <cmath>
#include <cstdint>
#include <sstream>

#include "core/failure.h"
#include "core/text.h"

namespace airlight {
namespace {

std::string_view take(std::string_view& bytes, std::size_t count) {
    if (count > bytes.size()) reject("it is cut short");
    return std::exchange(bytes, bytes.substr(count)).substr(0, count);
}

std::string_view takeLine(std::string_view& bytes) {
    const std::string_view line = take(bytes, bytes.find('\n'));
    take(bytes, 1);
    return line.substr(0, line.find('\r'));
}

/// Gives a pixel's four bytes together. A row is stored so, or channel by channel in runs.
std::string takeRow(std::string_view& bytes, std::size_t width) {
    const std::string opening{2, 2, static_cast<char>(width >> 8U), static_cast<char>(width & 255U)};
    if (width < 8 || !bytes.starts_with(opening)) return std::string(take(bytes, 4 * width));
    take(bytes, opening.size());
    std::string row(4 * width, 0);
    for (std::size_t channel = 0; channel < 4; ++channel) {
        for (std::size_t x = 0; x < width;) {
            const std::size_t code = static_cast<std::uint8_t>(take(bytes, 1)[0]);
            const bool run = code > 128;
            const std::size_t count = run ? code - 128 : code;
            if (count == 0 || x + count > width) reject("it is damaged");
            const std::string_view values = take(bytes, run ? 1 : count);
            for (std::size_t i = 0; i < count; ++i) row[(4 * x++) + channel] = values[run ? 0 : i];
        }
    }
    return row;
}

/// Returns the factor by which the stored values have been multiplied.
double takeHeader(std::string_view& bytes) {
    if (!bytes.starts_with("#?")) reject("it is not a Radiance picture");
    double exposure = 1;
    for (std::string_view line = takeLine(bytes); !line.empty(); line = takeLine(bytes)) {
        if (line.starts_with("FORMAT=") && line.find("rgbe") == std::string::npos) reject("its colours are not RGB");
        if (line.starts_with("EXPOSURE=")) exposure *= parseNumber(line.substr(line.find('=') + 1)).value_or(0);
    }
    if (!(exposure > 0)) reject("its EXPOSURE is not a positive number");
    return exposure;
}

}  // namespace

Raster decodeRgbe(std::string_view bytes) {
    const double exposure = takeHeader(bytes);
    Raster raster{.channels = 3};
    auto& [width, height] = raster.size;
    std::string down;
    std::string across;
    std::istringstream(std::string(takeLine(bytes))) >> down >> height >> across >> width;
    if ((down != "-Y" && down != "+Y") || across != "+X") reject("its pixels are not stored in rows from the left");
    // At best, a run of 2 bytes stands for 127 values.
    if (raster.checkedCount() / 64 > bytes.size()) reject("it is cut short");
    raster.allocate();
    for (int y = 0; y < height; ++y) {
        const std::string row = takeRow(bytes, width);
        float* out = &raster.values[std::size_t{3} * width * (down == "-Y" ? y : height - 1 - y)];
        for (std::size_t at = 0; at < row.size(); at += 4) {
            const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(row[at + i]); };
            const double unit = byte(3) == 0 ? 0 : std::ldexp(1 / exposure, byte(3) - 136);
            for (std::size_t i = 0; i < 3; ++i) *out++ = static_cast<float>((byte(i) + 0.5) * unit);
        }
    }
    return raster;
}

}  // namespace airlight
