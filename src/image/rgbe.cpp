// Radiance's .hdr pictures. Debian 12's stb never returns from one that is cut short.
#include <cmath>
#include <cstdint>
#include <sstream>
#include <utility>

#include "core/failure.h"
#include "core/text.h"
#include "image/pixel_codecs.h"
#include "image/primaries.h"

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

struct RgbeHeader {
    Vec3 gain{1};  ///< By which the stored values have been multiplied.
    Primaries primaries;
};

RgbeHeader takeHeader(std::string_view& bytes) {
    RgbeHeader header;
    bool isXyz = false;
    for (std::string_view line = takeLine(bytes); !line.empty(); line = takeLine(bytes)) {
        const std::string_view value = line.substr(line.find('=') + 1);
        std::istringstream numbers{std::string(value)};
        numbers.imbue(std::locale::classic());
        if (line.starts_with("FORMAT=")) {
            isXyz = value.find("xyze") != std::string::npos;
            if (!isXyz && value.find("rgbe") == std::string::npos) reject("its colours are neither RGB nor XYZ");
        } else if (line.starts_with("EXPOSURE=")) {
            header.gain *= parseNumber(value).value_or(0);
        } else if (Vec3 gain(0); line.starts_with("COLORCORR=") && numbers >> gain.r >> gain.g >> gain.b) {
            header.gain *= gain;
        } else if (line.starts_with("PRIMARIES=")) {
            Primaries given;
            for (Vec2* xy : {&given.red, &given.green, &given.blue, &given.white}) numbers >> xy->x >> xy->y;
            if (numbers && isGamut(given)) header.primaries = given;
        }
    }
    if (!glm::all(glm::greaterThan(header.gain, Vec3(0)))) reject("its EXPOSURE is not a positive number");
    if (isXyz) header.primaries = xyzPrimaries;
    return header;
}

}  // namespace

void decodeRgbePixels(std::string_view bytes, PixelUse use, PixelFile& into) {
    const RgbeHeader header = takeHeader(bytes);
    std::size_t width = 0, height = 0;
    std::string down;
    std::string across;
    std::istringstream(std::string(takeLine(bytes))) >> down >> height >> across >> width;
    if ((down != "-Y" && down != "+Y") || across != "+X") reject("its pixels are not stored in rows from the left");
    into.requireShape(width, height, 3, SampleType::Float32);
    // At best, a run of 2 bytes stands for 127 values.
    if (3 * width * height / 64 > bytes.size()) reject("it is cut short");
    into.allocate(width, height, 3, SampleType::Float32);
    for (std::size_t y = 0; y < height; ++y) {
        const std::string row = takeRow(bytes, width);
        float* out = &floatsOf(into.pixels)[3 * width * (down == "-Y" ? y : height - 1 - y)];
        for (std::size_t at = 0; at < row.size(); at += 4) {
            const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(row[at + i]); };
            const double unit = byte(3) == 0 ? 0 : std::ldexp(1.0, byte(3) - 136);
            for (int i = 0; i < 3; ++i) *out++ = static_cast<float>((byte(i) + 0.5) * unit / header.gain[i]);
        }
    }
    if (use == PixelUse::Color) convertToRec709(into.pixels, header.primaries);
}

}  // namespace airlight
