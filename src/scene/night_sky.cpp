#include "scene/night_sky.h"

#include <algorithm>
#include <cmath>

#include "almanac/ephemeris.h"
#include "almanac/stars.h"
#include "core/failure.h"
#include "scene/illumination.h"

namespace airlight {
namespace {

/// Of the lit face's luminance, under a full Earth.
constexpr double earthshine = 1e-4;

class Plate {
public:
    Plate(const Viewpoint& eye, Size size) : eye_(eye), size_(size.width, size.height) {}

    /// Spread over a few pixels, so that it glides from one to the next.
    void addPoint(Vec3 direction, Vec3 illuminance) {
        const std::optional<Vec2> centre = placeOf(direction);
        if (!centre || glm::any(glm::greaterThan(glm::abs(*centre - size_ / 2.0), size_ / 2.0 + 2.0))) return;
        const Vec2 first = glm::floor(*centre - 1.0);
        const Vec2 offset = *centre - first - 1.5;
        const auto weights = [](double t) {
            return Vec3((0.5 - t) * (0.5 - t) / 2, 0.75 - (t * t), (0.5 + t) * (0.5 + t) / 2);
        };
        for (int i = 0; i < 9; ++i) {
            const glm::ivec2 step(i % 3, i / 3);
            const Vec2 pixel = first + Vec2(step);
            add(pixel, illuminance * (weights(offset.x)[step.x] * weights(offset.y)[step.y] / solidAngleOf(pixel)));
        }
    }

    void addFace(const MoonFace& face) {
        const std::optional<Vec2> centre = placeOf(face.toMoon);
        if (!centre) return;
        const glm::dmat3 axes = basisLookingAlong(face.toMoon);
        Vec2 reach(0);
        for (const Vec3 side : {axes[0], axes[1], -axes[0], -axes[1]}) {
            reach =
                glm::max(reach, glm::abs(placeOf(face.toMoon + bodyAngularRadius * side).value_or(*centre) - *centre));
        }
        if (reach.y < 1.5) return addPoint(face.toMoon, face.illuminance);

        const Vec2 sunward = glm::normalize(Vec2(face.toSun * axes) + Vec2(1e-12, 0));
        const double cosine = (2 * face.phase) - 1;
        const Vec3 light(sunward * std::sqrt(1 - (cosine * cosine)), cosine);
        const Vec3 radiance =
            face.illuminance / (pi * bodyAngularRadius * bodyAngularRadius * glm::max(face.phase, 0.01));
        const int side = reach.y < 40 ? 8 : 2;
        const glm::ivec2 low = glm::clamp(*centre - 1.5 * reach, Vec2(0), size_);
        const glm::ivec2 high = glm::clamp(*centre + 1.5 * reach + 1.0, Vec2(0), size_);
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) {
                double lit = 0;
                for (int i = 0; i < side * side; ++i) {
                    const Vec3 seen =
                        directionAt(Vec2(x, y) + (Vec2(glm::ivec2(i % side, i / side)) + 0.5) / (1.0 * side)) * axes;
                    lit += seen.z < 0 ? brightnessAt(Vec2(seen) / bodyAngularRadius, light) : 0;
                }
                if (lit > 0) add({x, y}, radiance * (lit / side / side));
            }
        }
    }

    std::vector<SkyPixel> skyPixels() {
        std::ranges::stable_sort(skyPixels_, {}, &SkyPixel::pixel);
        std::vector<SkyPixel> merged;
        for (const SkyPixel& skyPixel : skyPixels_) {
            if (merged.empty() || merged.back().pixel != skyPixel.pixel)
                merged.push_back({glm::vec3(0), skyPixel.pixel});
            merged.back().radiance += skyPixel.radiance;
        }
        return merged;
    }

private:
    /// Moon dust looks about as bright at any slant.
    static double brightnessAt(Vec2 onDisc, Vec3 light) {
        const double inside = 1 - glm::dot(onDisc, onDisc);
        if (inside <= 0) return 0;
        return glm::dot(Vec3(onDisc, std::sqrt(inside)), light) > 0 ? 1 : earthshine * (1 - light.z) / 2;
    }

    std::optional<Vec2> placeOf(Vec3 direction) const {
        const std::optional<Vec2> screen = eye_.screenOf(direction);
        return screen ? std::optional((*screen * Vec2(0.5, -0.5) + 0.5) * size_) : std::nullopt;
    }

    Vec3 directionAt(Vec2 place) const { return eye_.rayThrough(Vec2(2, -2) * (place / size_ - 0.5)).direction; }

    double solidAngleOf(Vec2 pixel) const {
        constexpr double step = 1.0 / 64;
        const Vec3 middle = directionAt(pixel + 0.5);
        return glm::length(glm::cross(directionAt(pixel + Vec2(0.5 + step, 0.5)) - middle,
                                      directionAt(pixel + Vec2(0.5, 0.5 + step)) - middle)) /
               (step * step);
    }

    void add(Vec2 pixel, Vec3 radiance) {
        if (eye_.projection == Projection::Equirect)
            pixel = {glm::mod(pixel.x, size_.x), glm::clamp(pixel.y, 0.0, size_.y - 1)};
        if (pixel == glm::clamp(pixel, Vec2(0), size_ - 1.0))
            skyPixels_.push_back({radiance, static_cast<std::uint32_t>((pixel.y * size_.x) + pixel.x)});
    }

    const Viewpoint& eye_;
    Vec2 size_;
    std::vector<SkyPixel> skyPixels_;
};

}  // namespace

std::vector<SkyPixel> skyPixelsOf(const NightSky& nightSky, const Viewpoint& eye, Size size) {
    if (eye.projection == Projection::Orthographic) return {};
    Plate plate(eye, size);
    if (nightSky.moon) plate.addFace(*nightSky.moon);
    if (!nightSky.worldFromStars || !capture([] { almanac::stars(); })) return plate.skyPixels();
    for (const almanac::Star& star : almanac::stars()) {
        const auto [azimuth, elevation] = bearingOf(*nightSky.worldFromStars * star.direction);
        const Vec3 direction = directionOf({azimuth, almanac::picturedElevation({}, elevation)});
        if (!nightSky.moon || glm::distance(direction, nightSky.moon->toMoon) > bodyAngularRadius)
            plate.addPoint(direction, star.lux * star.color);
    }
    return plate.skyPixels();
}

std::vector<SkyPixel> skyPixelsOfDisc(Vec3 toLight, Vec3 illuminance, const Viewpoint& eye, Size size) {
    return skyPixelsOf({MoonFace{toLight, -toLight, 1, illuminance}, {}}, eye, size);
}

}  // namespace airlight
