#include "assets/hdri.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/packing.hpp>

#include "core/color.h"
#include "core/failure.h"
#include "files/files.h"
#include "image/raster.h"

namespace airlight {
namespace {

// A lens and the haze spread the sun over several degrees.
constexpr double glareDegrees = 4;

// A sun stands this far over the sky just outside its glare, and gives this share of all the light.
constexpr double leastContrast = 8;
constexpr double leastShare = 0.002;

class Equirect {
public:
    explicit Equirect(Pixels pixels) : pixels_(std::move(pixels)) {
        if (pixels_.type != SampleType::Float32) reject("it is neither a Radiance picture nor an EXR");
    }

    Size size() const { return pixels_.size; }
    std::size_t count() const { return pixels_.view().pixelCount(); }

    /// Compression leaves slightly negative values, and half floats overflow in the sun.
    Vec3 at(std::size_t pixel) const {
        Vec3 rgb;
        for (int i = 0; i < 3; ++i) {
            const float value = floatsOf(pixels_)[(pixel * pixels_.channels) + (pixels_.channels < 3 ? 0 : i)];
            rgb[i] = value > 0 ? (std::isinf(value) ? 65504 : value) : 0;
        }
        return rgb;
    }

    double elevation(std::size_t pixel) const {
        const std::size_t row = pixel / size().width;
        return 90 - (180 * (static_cast<double>(row) + 0.5) / size().height);
    }

    Vec3 direction(std::size_t pixel) const {
        return directionOf(
            {(360 * (static_cast<double>(pixel % size().width) + 0.5) / size().width) - 180, elevation(pixel)});
    }

    double solidAngle(std::size_t pixel) const {
        return 2 * pi * pi * std::cos(glm::radians(elevation(pixel))) / static_cast<double>(count());
    }

    /// The pixels whose angles from `centre` lie between two, in degrees.
    std::vector<std::size_t> ring(std::size_t centre, double inner, double outer) const {
        const Vec3 axis = direction(centre);
        std::vector<std::size_t> pixels;
        for (std::size_t first = 0; first < count(); first += size().width) {
            if (std::abs(elevation(first) - elevation(centre)) > outer) continue;
            for (std::size_t pixel = first; pixel < first + size().width; ++pixel) {
                const double angle = glm::degrees(std::acos(glm::min(glm::dot(direction(pixel), axis), 1.0)));
                if (angle >= inner && angle < outer) pixels.push_back(pixel);
            }
        }
        return pixels;
    }

private:
    Pixels pixels_;
};

std::uint64_t packed(Vec3 rgb) { return glm::packHalf4x16(glm::vec4(glm::min(rgb, 65000.0), 0)); }

/// Cuts the glare round the brightest pixel down to twice the sky beside it. What is cut is the sun.
void extractSun(const Equirect& sky, std::size_t brightest, Panorama& panorama) {
    const double glare = glm::max(glareDegrees, 2 * 180.0 / sky.size().height);
    std::vector<std::size_t> beside = sky.ring(brightest, glare, 1.5 * glare);
    if (beside.empty()) return;
    const auto luminance = [&](std::size_t pixel) { return luminanceOf(sky.at(pixel)); };
    // The upper quartile, since half of the ring round a low sun is ground.
    const auto usual = beside.begin() + (3 * std::ssize(beside) / 4);
    std::ranges::nth_element(beside, usual, {}, luminance);
    if (luminance(brightest) <= leastContrast * luminance(*usual)) return;

    const Vec3 ceiling = 2.0 * sky.at(*usual);
    const std::vector<std::size_t> within = sky.ring(brightest, 0, glare);
    Vec3 illuminance(0);
    Vec3 toSun(0);
    for (const std::size_t pixel : within) {
        const Vec3 excess = glm::max(sky.at(pixel) - ceiling, 0.0) * sky.solidAngle(pixel);
        illuminance += excess;
        toSun += luminanceOf(excess) * sky.direction(pixel);
    }
    if (luminanceOf(illuminance) < leastShare * 4 * pi * panorama.unit) return;
    for (const std::size_t pixel : within)
        panorama.texels[pixel] = packed(glm::min(sky.at(pixel), ceiling) / panorama.unit);
    panorama.sun = bearingOf(toSun);
    panorama.sunIlluminance = illuminance;
}

Panorama panoramaOf(const Equirect& sky) {
    const auto [width, height] = sky.size();
    if (std::abs(width - (2 * height)) > std::max(width / 50, 2)) {
        reject("it is {}x{}, but an equirect panorama is twice as wide as it is high", width, height);
    }
    std::size_t brightest = 0;
    double flux = 0;
    for (std::size_t pixel = 0; pixel < sky.count(); ++pixel) {
        flux += luminanceOf(sky.at(pixel)) * sky.solidAngle(pixel);
        if (luminanceOf(sky.at(pixel)) > luminanceOf(sky.at(brightest))) brightest = pixel;
    }
    Panorama panorama{.size = sky.size(), .unit = glm::max(flux / (4 * pi), 1e-30)};
    panorama.texels.resize(sky.count());
    for (std::size_t pixel = 0; pixel < sky.count(); ++pixel)
        panorama.texels[pixel] = packed(sky.at(pixel) / panorama.unit);
    extractSun(sky, brightest, panorama);
    return panorama;
}

}  // namespace

Panorama loadPanorama(const std::filesystem::path& file) {
    return located({.file = file}, [&] {
        if (extensionOf(file) != ".hdr" && extensionOf(file) != ".exr") reject("a sky must be a .hdr or .exr file");
        return panoramaOf(Equirect(loadRaster(file, PixelUse::Color).pixels));
    });
}

}  // namespace airlight
