#include "reference/foci.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace airlight::reference {
namespace {

constexpr std::size_t fewestInBox = 6;

/// In proportion to the mean area of a box's outline.
double outlineOf(Vec3 size) { return (size.x * size.y) + (size.y * size.z) + (size.z * size.x); }

/// Moments weighted by light.
struct PointSet {
    double light = 0, lightSquares = 0;
    Vec3 sum{0}, squares{0};
    std::size_t count = 0;

    void add(const PointSet& other) {
        light += other.light;
        lightSquares += other.lightSquares;
        sum += other.sum;
        squares += other.squares;
        count += other.count;
    }

    void add(const FocalPoint& point) {
        add({point.light, point.light * point.light, point.light * point.place, point.light * point.place * point.place,
             1});
    }

    Vec3 mean() const { return sum / light; }
    Vec3 variance() const { return glm::max(squares / light - mean() * mean(), 0.0); }

    /// One over the number of equal points that would say as much.
    double doubt() const { return lightSquares / (light * light); }

    /// Of the points, were their light spread over the outline of a box as wide as they are. The fewer they are, the
    /// more they are taken to spread as those round them do.
    double logLikelihood(Vec3 varianceAround) const {
        const Vec3 size = glm::sqrt(variance() + varianceAround * glm::max(doubt(), 1e-3)) + 1e-12;
        return light * std::log(light / outlineOf(size));
    }
};

/// Some points, and the cut that would describe them best.
struct Cluster {
    explicit Cluster(std::span<FocalPoint> members) : points(members) {
        for (const FocalPoint& point : points) {
            whole.add(point);
            core.add(point.place);
        }
        const Vec3 reach = 2.5 * glm::sqrt(whole.variance());
        core = {glm::clamp(whole.mean() - reach, core.low, core.high),
                glm::clamp(whole.mean() + reach, core.low, core.high)};
        for (int along = 0; along < 3; ++along) tryCuts(along);
    }

    /// A few points fall short of the edges of what they were drawn from. No side is too thin for floats.
    Bounds box() const {
        const double least = (1e-4 * glm::length(core.centre())) + (largest(core.size()) / 100) + 1e-9;
        const Vec3 margin = core.size() * (0.03 + whole.doubt()) + least;
        return {glm::vec3(core.low - margin), glm::vec3(core.high + margin)};
    }

    static constexpr int bins = 16;

    int binOf(const FocalPoint& point, int along) const {
        const double share = (point.place - core.low)[along] / glm::max(core.size()[along], 1e-30);
        return static_cast<int>(glm::clamp(share * bins, 0.0, bins - 1.0));
    }

    void tryCuts(int along) {
        std::array<PointSet, bins> binned;
        for (const FocalPoint& point : points) binned[binOf(point, along)].add(point);
        const Vec3 around = whole.variance();
        for (int at = 1; at < bins; ++at) {
            std::array<PointSet, 2> parts;
            for (int bin = 0; bin < bins; ++bin) parts[bin < at ? 0 : 1].add(binned[bin]);
            if (std::min(parts[0].count, parts[1].count) < fewestInBox) continue;
            // A cut through even light is no likelier, but it lets each place choose the nearer half.
            const double choice =
                0.4 * glm::min(parts[0].light, parts[1].light) * core.size()[along] / largest(core.size());
            const double better =
                parts[0].logLikelihood(around) + parts[1].logLikelihood(around) - whole.logLikelihood(around) + choice;
            if (better > gain) std::tie(gain, axis, cut) = std::tuple(better, along, at);
        }
    }

    std::span<FocalPoint> points;
    PointSet whole;
    Bounds core;  ///< Without strays.
    double gain = 0;
    int axis = 0, cut = 0;
};

std::vector<Cluster> clustersOf(std::span<FocalPoint> points) {
    std::vector<Cluster> clusters;
    if (points.size() >= fewestInBox) clusters.emplace_back(points);
    while (!clusters.empty() && clusters.size() < Foci::most) {
        const auto best = std::ranges::max_element(clusters, {}, &Cluster::gain);
        if (best->gain <= 0) break;
        const Cluster parent = *best;
        clusters.erase(best);
        const auto upper = std::ranges::partition(
            parent.points, [&](const FocalPoint& point) { return parent.binOf(point, parent.axis) < parent.cut; });
        clusters.emplace_back(parent.points.first(parent.points.size() - upper.size()));
        clusters.emplace_back(upper);
    }
    return clusters;
}

}  // namespace

Foci::Foci(std::span<const BrightRay> rays) {
    std::vector<FocalPoint> points = focalPointsOf(rays);
    for (const Cluster& cluster : clustersOf(points)) {
        const std::size_t i = boxes_.size();
        const Bounds& box = boxes_.emplace_back(cluster.box());
        for (int axis = 0; axis < 3; ++axis) {
            low_[axis][i] = static_cast<float>(box.low[axis]);
            high_[axis][i] = static_cast<float>(box.high[axis]);
        }
        perVolume_[i] = static_cast<float>(1 / (box.size().x * box.size().y * box.size().z));
        light_[i] = static_cast<float>(cluster.whole.light);
    }
}

Foci::Values Foci::sharesAt(Vec3 from) const {
    std::array<double, most> lux{};
    double total = 0;
    for (std::size_t i = 0; i < boxes_.size(); ++i)
        total += lux[i] = light_[i] / std::pow(boxes_[i].farthestFrom(from), 2);
    Values shares{};
    for (std::size_t i = 0; i < boxes_.size(); ++i) shares[i] = static_cast<float>(lux[i] / total);
    return shares;
}

Vec3 Foci::sample(const Values& shares, Vec3 from, Vec3 u) const {
    std::size_t i = 0;
    for (; i + 1 < boxes_.size() && u.x >= shares[i]; ++i) u.x -= shares[i];
    u.x = glm::min(u.x / shares[i], 1.0);
    // The first two numbers are the well spread ones, so the last goes to the thinnest side.
    const Vec3 size = boxes_[i].size();
    if (size.x < glm::min(size.y, size.z)) {
        std::swap(u.x, u.z);
    } else if (size.y < size.z) {
        std::swap(u.y, u.z);
    }
    return glm::normalize(boxes_[i].low + u * size - from);
}

Foci::Values Foci::densitiesToward(glm::vec3 from, glm::vec3 direction) const {
    glm::vec3 pace;
    for (int axis = 0; axis < 3; ++axis)
        pace[axis] = 1 / (std::abs(direction[axis]) < 1e-20F ? 1e-20F : direction[axis]);
    const auto side = [&](int axis, bool entry) -> const Values& {
        return (pace[axis] > 0) == entry ? low_[axis] : high_[axis];
    };
    const std::array entries{side(0, true).data(), side(1, true).data(), side(2, true).data()};
    const std::array exits{side(0, false).data(), side(1, false).data(), side(2, false).data()};
    Values densities;
    for (std::size_t i = 0; i < most; ++i) {
        float near = 0;
        float far = 1e12F;
        for (int axis = 0; axis < 3; ++axis) {
            const float entry = (entries[axis][i] - from[axis]) * pace[axis];
            const float exit = (exits[axis][i] - from[axis]) * pace[axis];
            near = near > entry ? near : entry;
            far = far < exit ? far : exit;
        }
        // The volume of a thin cone between two distances, for each steradian.
        const float length = far - near;
        const float inside = (length + std::abs(length)) / 2;
        densities[i] = (inside * near * far + inside * inside * inside / 3) * perVolume_[i];
    }
    return densities;
}

double Foci::densityToward(const Values& shares, Vec3 from, Vec3 direction) const {
    const Values densities = densitiesToward(from, direction);
    std::array<float, 4> sums{};
    for (std::size_t i = 0; i < most; i += sums.size()) {
        for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += shares[i + lane] * densities[i + lane];
    }
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

}  // namespace airlight::reference
