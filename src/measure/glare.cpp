#include "measure/glare.h"
#include <tbb/parallel_for.h>
#include "core/color.h"
#include "reference/direct_light.h"

namespace airlight::daylight {

namespace {

using reference::squared;

constexpr int fisheyeSide = 160, pathsInPixel = 64;
/// cd/m2 from which a pixel is a source of glare, and from which it is a source apart from those round it.
constexpr double sourceLuminance = 2000, peakLuminance = 50000;

/// Equal steps are equal angles. Unset outside the circle.
std::optional<Vec3> fisheyeDirection(int pixel, Vec2 within) {
    const auto [row, column] = std::div(pixel, fisheyeSide);
    const Vec2 place = Vec2(2, -2) * ((Vec2(column, row) + within) / static_cast<double>(fisheyeSide) - 0.5);
    const double angle = glm::max(glm::length(place), 1e-9) * pi / 2;
    if (angle > pi / 2) return std::nullopt;
    return Vec3(place * (std::sin(angle) * pi / (2 * angle)), -std::cos(angle));
}

double solidAngleOfPixel(Vec3 direction) {
    const double angle = glm::max(std::acos(-direction.z), 1e-9);
    return squared(pi / fisheyeSide) * std::sin(angle) / angle;
}

double probabilityOf(double lux, double contrast) {
    return glm::min((5.87e-5 * lux) + (0.0918 * std::log10(1 + (lux > 0 ? contrast / std::pow(lux, 1.87) : 0))) + 0.16,
                    1.0);
}

int classOf(float luminance) { return (luminance > sourceLuminance ? 1 : 0) + (luminance > peakLuminance ? 1 : 0); }

/// L^2 w / P^2 of the source that a pixel belongs to, whose pixels it marks as taken.
double contrastOfSource(const std::vector<float>& luminance, int first, std::vector<bool>& taken) {
    double solidAngle = 0, light = 0;
    Vec3 middle(0);
    for (std::vector<int> open{first}; !open.empty();) {
        const int pixel = open.back();
        open.pop_back();
        if (pixel < 0 || pixel >= std::ssize(luminance) || taken[pixel] ||
            classOf(luminance[pixel]) != classOf(luminance[first]))
            continue;
        const std::optional<Vec3> direction = fisheyeDirection(pixel, Vec2(0.5));
        taken[pixel] = true;
        if (!direction) continue;
        const double size = solidAngleOfPixel(*direction);
        solidAngle += size;
        light += luminance[pixel] * size;
        middle += *direction * (luminance[pixel] * size);
        open.insert(open.end(), {pixel - fisheyeSide, pixel + fisheyeSide});
        if (pixel % fisheyeSide > 0) open.push_back(pixel - 1);
        if ((pixel + 1) % fisheyeSide > 0) open.push_back(pixel + 1);
    }
    return solidAngle > 0 ? squared(light / positionIndexOf(glm::normalize(middle))) / solidAngle : 0;
}

}  // namespace

double positionIndexOf(Vec3 direction) {
    constexpr double highest = 16;
    if (direction.y < 0) {
        const double slope = glm::min(glm::length(Vec2(direction)) / glm::max(-direction.z, 1e-9), 3.0);
        return 1 + ((slope < 0.6 ? 0.8 : 1.2) * slope);
    }
    const double offAxis = glm::degrees(std::acos(glm::clamp(-direction.z, 0.0, 1.0)));
    const double round = glm::degrees(std::atan2(std::abs(direction.x), direction.y));
    return glm::min(std::exp(((35.2 - (0.31889 * round) - (1.22 * std::exp(-2 * round / 9))) * 1e-3 * offAxis) +
                             ((21 + (0.26667 * round) - (0.002963 * squared(round))) * 1e-5 * squared(offAxis))),
                    highest);
}

GlareView::GlareView(const reference::PathScene& world) : world_(world) {
    halves_.fill(std::vector<float>(std::size_t{fisheyeSide} * fisheyeSide));
}

void GlareView::refine() {
    std::vector<float>& sums = halves_.at(paths_ % 2);
    training_.beginPass(sums.size());
    tbb::parallel_for(0, fisheyeSide * fisheyeSide, [&](int pixel) {
        reference::Sampler sampler((static_cast<std::uint64_t>(world_.scene.render.seed) << 32U) +
                                       (2 * static_cast<std::uint64_t>(pixel)) + (paths_ % 2) + 1,
                                   paths_ / 2);
        const std::optional<Vec3> direction = fisheyeDirection(pixel, sampler.pair(reference::Sampler::Use::Pixel));
        if (!direction) return;
        sums[pixel] += static_cast<float>(traceLuminance(world_, {world_.eye.position, world_.eye.basis * *direction},
                                                         {training_.guide(), training_.samplesOf(pixel)}, sampler));
    });
    training_.endPass();
    ++paths_;
}

double GlareView::progress() const { return static_cast<double>(paths_) / pathsInPixel; }

double GlareView::contrastOf(const std::vector<float>& luminance) {
    std::vector<bool> taken(luminance.size());
    double sum = 0;
    for (int pixel = 0; pixel < std::ssize(luminance); ++pixel) {
        if (classOf(luminance[pixel]) > 0) sum += contrastOfSource(luminance, pixel, taken);
    }
    return sum;
}

double GlareView::contrastOfBodies() const {
    constexpr int rays = 256;
    reference::Sampler sampler(world_.scene.render.seed, 0);
    double sum = 0;
    for (const DirectionalLight& beam : world_.beams) {
        const Vec3 seen = beam.toLight * world_.eye.basis;
        if (seen.z >= 0) continue;
        Vec3 lux(0);
        for (int i = 0; i < rays; ++i) {
            const Ray ray{world_.eye.position, reference::sampleBeam(beam, sampler)};
            const Vec3 air = world_.air && beam.role != SkyRole::None
                                 ? world_.air->rgbOf(world_.air->skyTransmittance(ray))
                                 : Vec3(1);
            lux += beam.illuminance * air * world_.transmittance(ray, infinity, beam.shadows, false, sampler).share *
                   (world_.clouds.transmittance(ray, infinity, false, sampler) / rays);
        }
        sum += squared(luminanceOf(lux) / positionIndexOf(seen)) * reference::beamDensity;
    }
    return sum;
}

Glare GlareView::glareWith(Estimator::Estimate eye) const {
    const double bodies = contrastOfBodies();
    const auto meanOf = [&](float even, float odd) {
        const auto [pairs, lone] = std::div(paths_, 2);
        std::vector<float> mean(halves_[0].size());
        const float count =
            glm::max((even * static_cast<float>(pairs + lone)) + (odd * static_cast<float>(pairs)), 1.0F);
        for (std::size_t i = 0; i < mean.size(); ++i)
            mean[i] = ((even * halves_[0][i]) + (odd * halves_[1][i])) / count;
        return mean;
    };
    Glare glare{.side = fisheyeSide, .luminance = meanOf(1, 1)};
    const double contrast = bodies + contrastOf(glare.luminance);
    const double probability = probabilityOf(eye.lux, contrast);
    const double error = std::hypot(probabilityOf(eye.lux + eye.error, contrast) - probability,
                                    (probabilityOf(eye.lux, bodies + contrastOf(meanOf(1, 0))) -
                                     probabilityOf(eye.lux, bodies + contrastOf(meanOf(0, 1)))) /
                                        2);
    glare.figures = {{"dgp", "Daylight glare probability", "", probability},
                     {"dgp_error", "Its standard error", "", error},
                     {"vertical_lux", "Illuminance at the eye", "lx", eye.lux},
                     {"vertical_lux_error", "Its standard error", "lx", eye.error}};
    constexpr std::array ratings{"imperceptible", "perceptible", "disturbing", "intolerable"};
    glare.rating = ratings.at(static_cast<std::size_t>(glm::clamp((probability - 0.3) / 0.05, 0.0, 3.0)));
    return glare;
}

}  // namespace airlight::daylight
