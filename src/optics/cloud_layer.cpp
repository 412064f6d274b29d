#include "optics/cloud_layer.h"
#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <random>
#include "optics/air_optics.h"
#include "optics/cloud_noise.h"

namespace airlight {

namespace {

using shared::CloudShape;

struct KindOfCloud {
    double cover, base, thickness, opticalDepth;
    double aspect;  ///< Width over thickness.
    CloudPlan plan;
    float gain, tallest, waist, undercut;
    double billowWidth;  ///< Of the largest, in widths.
    float billows, fraying, fineBillows, softness;
    double stretch;  ///< Along the wind.
};

// clang-format off
constexpr std::array<KindOfCloud, 5> kinds{{
    // cover base thick depth aspect                  gain   tallest waist  undercut billow: width, depth; fraying fine   soft    stretch
    {0.3,  1100, 1100, 36,   1.1,   CloudPlan::Heaps, 0.45F, 0.9F,   0.05F, 0.03F,   0.36, 0.095F,  9,     0.27F, 0.035F, 1},
    {0.75, 1300, 550,  14,   1.6,   CloudPlan::Cells, 0.4F,  0.85F,  0.25F, 0.7F,    0.5,  0.1F,    2,     0.33F, 0.16F,  1.3},
    {1,    400,  400,  22,   4,     CloudPlan::Veil,  0.45F, 0.85F,  0.4F,  1,       0.35, 0.09F,   0,     0.3F,  0.45F,  1.4},
    {0.5,  4000, 220,  4,    1.5,   CloudPlan::Cells, 0.45F, 0.8F,   0.4F,  0.9F,    0.7,  0.13F,   0,     0.45F, 0.4F,   1.35},
    {0.55, 9000, 1000, 0.35, 2.5,   CloudPlan::Veil,  0.3F,  0.8F,   0.5F,  0.7F,    0.45, -0.17F,  0,     0.7F,  1.5F,   6},
}};
// clang-format on

const KindOfCloud& traitsOf(CloudKind kind) { return kinds.at(static_cast<std::size_t>(kind)); }

/// A sharp peak for the silver lining, a broad one, and a little backscatter. Their means are 0.85 and 0.75.
void setPhase(CloudShape& shape, const Cloud& cloud) {
    const bool ice = cloud.kind == CloudKind::Cirrus;
    shape.lobeWeights = ice ? glm::vec4(0.45, 0.48, 0.07, 0) : glm::vec4(0.52, 0.455, 0.025, 0);
    shape.lobes = ice ? glm::vec4(0.95, 0.7, -0.2, 0) : glm::vec4(0.95, 0.805, -0.4, 0);
    if (!cloud.anisotropy) return;
    shape.lobeWeights = {1, 0, 0, 0};
    shape.lobes = glm::vec4(static_cast<float>(*cloud.anisotropy));
}

/// All that does not depend on where and when it is.
CloudShape formOf(const Cloud& cloud) {
    const KindOfCloud& kind = traitsOf(cloud.kind);
    const auto closed = static_cast<float>(glm::smoothstep(0.95, 1.0, *cloud.cover));
    const auto fill = closed * static_cast<float>(glm::max(1 - cloud.detail, 0.0));
    CloudShape shape{.base = static_cast<float>(*cloud.base),
                     .thickness = static_cast<float>(*cloud.thickness),
                     .plan = static_cast<float>(kind.plan),
                     .gain = kind.gain,
                     .pulse = 0.35F,
                     .tallest = kind.tallest,
                     .waist = kind.waist,
                     .undercut = kind.undercut,
                     .billows = kind.billows * static_cast<float>(cloud.detail),
                     .fraying = kind.fraying,
                     .softness = kind.softness,
                     .fill = fill,
                     .fineBillows = kind.fineBillows,
                     .slopes = {4 * kind.gain / *cloud.width, 1.3 / *cloud.thickness},
                     .width = static_cast<float>(*cloud.width)};
    setPhase(shape, cloud);
    return shape;
}

/// The seed's choices.
class Chance {
public:
    explicit Chance(const Cloud& cloud)
        : engine_((std::uint64_t{kinds.size()} * cloud.seed) + static_cast<unsigned>(cloud.kind)) {}

    double next() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }

private:
    std::mt19937_64 engine_;
};

/// Rows that take x and z to widths along and across the streets in which clouds lie.
glm::dmat2 streetsOf(const Cloud& cloud) {
    const Vec2 along = glm::normalize(Vec2(Cloud{}.wind.x, Cloud{}.wind.z));
    return glm::transpose(glm::dmat2(along / traitsOf(cloud.kind).stretch, Vec2(-along.y, along.x))) / *cloud.width;
}

void setPlace(CloudShape& shape, const Cloud& cloud, Vec3 origin, double seconds) {
    const KindOfCloud& kind = traitsOf(cloud.kind);
    const Vec3 moved = origin - cloud.offset - cloud.wind * seconds;
    const Vec2 start(moved.x, moved.z);
    const glm::dmat2 streets = streetsOf(cloud);
    Chance chance(cloud);
    // Air rises at about this speed, and a cloud lives for as long as that takes to cross it twice.
    constexpr double updraught = 1.5;
    const double lives = seconds * updraught / (2 * *cloud.width);

    const auto setWaves = [&](glm::vec4& x, glm::vec4& z, glm::vec4& phases, double shortest, double pace) {
        for (int i = 0; i < 4; ++i) {
            const double angle = pi * (i + chance.next()) / 2;
            const Vec2 rate = Vec2(std::cos(angle), std::sin(angle)) / (shortest * (1 + chance.next()) * *cloud.width);
            x[i] = static_cast<float>(rate.x);
            z[i] = static_cast<float>(rate.y);
            const double turns = pace * lives * (0.5 + chance.next());
            phases[i] = static_cast<float>(glm::fract(glm::dot(rate, start) + chance.next() + turns));
        }
    };
    setWaves(shape.warpX, shape.warpZ, shape.warpPhase, 24, 0.05);
    setWaves(shape.pulseX, shape.pulseZ, shape.pulsePhase, 3.5, 0.5);

    const auto planRow = [&](Vec2 axis) {
        const Vec2 rate = axis * streets / static_cast<double>(cloudsAcrossPlan);
        constexpr double warp = 1.1;
        return glm::vec4(rate, glm::fract(glm::dot(rate, start) + chance.next()), warp / cloudsAcrossPlan);
    };
    shape.planU = planRow({1, 0});
    shape.planV = planRow({0, 1});

    // The layer cuts the table at a slant, so no two places have the same billows. Falling ice trails behind.
    const glm::dmat3 slant = rotationFromDegrees({27, 41, 16});
    const double trail = cloud.kind == CloudKind::Cirrus ? 1.5 : 0;
    const auto billowRow = [&](int axis) {
        const Vec3 own = slant[axis] / (billowsAcrossTable * kind.billowWidth);
        const Vec2 level = Vec2(own.x, own.z) * streets;
        const double upward = (own.y + (trail * own.z)) / *cloud.width;
        const double phase = glm::dot(level, start) - (upward * (*cloud.base + (updraught * seconds))) + chance.next();
        return glm::vec4(level.x, upward, level.y, glm::fract(phase));
    };
    shape.billowU = billowRow(0);
    shape.billowV = billowRow(1);
    shape.billowW = billowRow(2);
}

/// The mean density of many columns, at any threshold.
class ColumnSurvey {
public:
    explicit ColumnSurvey(const Cloud& cloud) : shape_(formOf(cloud)) {
        setPlace(shape_, cloud, Vec3(0), 0);
        for (int i = 0; i < columns; ++i) {
            const Vec2 spread = glm::fract(static_cast<double>(i) * Vec2(0.7548776662, 0.5698402910));
            const glm::vec3 p = Vec3(spread.x, 0, spread.y) * (*cloud.width * cloudsAcrossPlan * 7);
            plans_.push_back(shared::cloudPlanValue(shape_, p));
            for (int j = 0; j < levels; ++j) {
                const auto level = static_cast<float>((j + glm::fract(i * std::numbers::phi)) / levels);
                const glm::vec3 place = shared::cloudBillowPlace(shape_, p, shape_.base + (level * shape_.thickness));
                const float billow = shared::cloudBillowAt(place) + shared::cloudFineBillowAt(shape_, place);
                rests_.emplace_back((shape_.billows * billow) - shared::cloudProfile(shape_, level), level);
            }
        }
    }

    std::vector<double> meansAt(double threshold) {
        shape_.threshold = static_cast<float>(threshold);
        std::vector<double> means;
        for (std::size_t i = 0; i < plans_.size(); ++i) {
            const float stature = shared::cloudStature(shape_, plans_[i], 0);
            float sum = 0;
            for (const auto& [rest, level] : std::span(rests_).subspan(i * levels, levels))
                sum += shared::cloudDensity(shape_, shared::frayed(shape_, stature + rest, level), 0);
            means.push_back(sum / levels);
        }
        return means;
    }

    static constexpr int columns = 3000, levels = 24;

private:
    CloudShape shape_;
    std::vector<float> plans_;
    std::vector<std::pair<float, float>> rests_;  ///< The depth without the stature, and the level.
};

struct Covered {
    double share = 0, meanDensity = 1;
};

/// A column is covered if its density is over `cut` times the mean of those that are.
Covered coveredAmong(const std::vector<double>& means, double cut) {
    Covered covered{.meanDensity = 0};
    for (int round = 0; round < 4; ++round) {
        double count = 0;
        double sum = 0;
        for (const double mean : means) {
            count += mean > cut * covered.meanDensity ? 1 : 0;
            sum += mean > cut * covered.meanDensity ? mean : 0;
        }
        if (count == 0) return {};
        covered = {count / static_cast<double>(means.size()), sum / count};
    }
    return covered;
}

CloudFit fitOf(const Cloud& cloud) {
    const double depth = *cloud.opticalDepth;
    const double cut = cloud.kind == CloudKind::Cirrus ? 0.1 : glm::min(1 / depth, 0.6);
    ColumnSurvey survey(cloud);
    Vec2 range(-8, 8);
    for (int halving = 0; halving < 13; ++halving) {
        const double middle = (range.x + range.y) / 2;
        (coveredAmong(survey.meansAt(middle), cut).share >= glm::min(*cloud.cover, 0.995) ? range.x : range.y) = middle;
    }
    // A closed sky has no pinholes.
    CloudFit fit{.threshold = range.x - (0.8 * glm::smoothstep(0.98, 1.0, *cloud.cover))};
    const std::vector<double> means = survey.meansAt(fit.threshold);
    fit.extinction = depth / (coveredAmong(means, cut).meanDensity * *cloud.thickness);
    for (const double mean : means) {
        const double transport = mean * fit.extinction * *cloud.thickness * (1 - anisotropyOf(formOf(cloud)));
        fit.reflectance += transport / (transport + (4.0 / 3)) / ColumnSurvey::columns;
    }
    return fit;
}

/// Every frame asks for it. It is the same for any seed, place and time.
CloudFit rememberedFitOf(const Cloud& cloud) {
    static std::mutex mutex;
    static std::vector<std::pair<Cloud, CloudFit>> known;
    const Cloud key{cloud.kind, cloud.cover, 0, cloud.thickness, cloud.opticalDepth, cloud.detail, cloud.anisotropy,
                    {},         {},          0, cloud.width};
    const std::scoped_lock lock(mutex);
    const auto found = std::ranges::find(known, key, &std::pair<Cloud, CloudFit>::first);
    if (found != known.end()) return found->second;
    if (known.size() >= 256) known.erase(known.begin());
    return known.emplace_back(key, fitOf(key)).second;
}

}  // namespace

Cloud withDefaults(Cloud cloud) {
    const KindOfCloud& kind = traitsOf(cloud.kind);
    cloud.cover = cloud.cover.value_or(kind.cover);
    cloud.base = cloud.base.value_or(kind.base);
    cloud.thickness = cloud.thickness.value_or(kind.thickness);
    cloud.opticalDepth = cloud.opticalDepth.value_or(kind.opticalDepth);
    cloud.width = cloud.width.value_or(kind.aspect * *cloud.thickness);
    return cloud;
}

/// A sky without a planet gets one so large that it is flat, which spares every formula a second case.
PlacedCloud::PlacedCloud(const Cloud& cloud, const Sky& sky, double atSeconds)
    : Cloud(withDefaults(cloud)),
      seconds(atSeconds),
      curvature(sky.model == SkyModel::Atmosphere ? 1e-3 / AirOptics::planetRadius : 1e-12),
      fit(rememberedFitOf(*this)) {}

double PlacedCloud::reachFrom(double eyeY) const {
    if (extent) return *extent;
    const auto horizonOf = [&](double y) { return std::sqrt(2 * glm::max(y, 100.0) / curvature); };
    // In steps, so that what is worked out from it outlasts small moves.
    const double height = std::exp2(std::ceil(std::log2(glm::max(eyeY, 100.0))));
    return glm::min(horizonOf(top()) + horizonOf(height), 1e6 + (20 * height));
}

CloudShape PlacedCloud::shapeFrom(Vec3 origin, double eyeY) const {
    CloudShape shape = formOf(*this);
    setPlace(shape, *this, origin, seconds);
    shape.curvature = static_cast<float>(curvature);
    shape.originY = static_cast<float>(origin.y);
    shape.centre = extent ? -Vec2(origin.x, origin.z) : Vec2(0);
    shape.reach = static_cast<float>(reachFrom(eyeY));
    shape.threshold = static_cast<float>(fit.threshold);
    shape.extinction = static_cast<float>(fit.extinction);
    shape.reflectance = static_cast<float>(fit.reflectance);
    return shape;
}

std::vector<PlacedCloud> placeClouds(std::span<const Cloud> clouds, const Sky& sky, double seconds) {
    std::vector<PlacedCloud> placed;
    for (const Cloud& cloud : clouds) {
        if (!cloud.hidden && cloud.cover != 0 && cloud.opticalDepth != 0) placed.emplace_back(cloud, sky, seconds);
    }
    std::ranges::stable_sort(placed, {}, &Cloud::base);
    return placed;
}

}  // namespace airlight
