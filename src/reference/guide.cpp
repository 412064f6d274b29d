#include "reference/guide.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace airlight::reference {
namespace {

/// The axis along which most of the samples spread widest, and their middle on it. A few far ones do not count.
std::pair<std::uint8_t, float> middleOf(std::span<const GuideSample> samples) {
    constexpr std::size_t polled = 33;
    std::pair<std::uint8_t, float> middle;
    float widest = -1;
    for (std::uint8_t axis = 0; axis < 3; ++axis) {
        std::array<float, polled> values{};
        for (std::size_t i = 0; i < polled; ++i) values[i] = samples[i * samples.size() / polled].ray.origin[axis];
        std::ranges::sort(values);
        const float width = values[polled - 4] - values[3];
        if (width > widest) middle = {axis, values[polled / 2]};
        widest = std::max(widest, width);
    }
    return middle;
}

/// The samples of a cell that found more than twice the mean. A path's own ray does well with even light, so only the
/// excess is aimed at (Karlík and others 2019).
class Excess {
public:
    explicit Excess(std::span<const GuideSample> samples) {
        Vec3 sums(0);
        std::vector<float> before;
        for (const GuideSample& sample : samples) {
            sums += Vec3(sample.weight, sample.ray.light, sample.after * sample.weight);
            before.push_back(sample.before);
        }
        if (!(sums.y > 0 && sums.y < infinity)) return;
        weights_ = sums.x;
        const double mean = sums.y / weights_;
        // By the median, a sunlit corner of a cell does not speak for its shade.
        const auto median = before.begin() + (std::ssize(before) / 2);
        std::ranges::nth_element(before, median);
        pixelLight_ = glm::max(*median + (sums.z / weights_), mean);
        double squares = 0;
        double total = 0;
        for (GuideSample sample : samples) {
            sample.ray.light -= static_cast<float>(2 * mean * sample.weight);
            if (!(sample.ray.light > 0)) continue;
            bright.push_back(sample);
            squares += squareOf(sample);
            total += sample.ray.light;
        }
        if (chanceFor(squares) <= 0) bright.clear();
        // One freak path must not take the guide over.
        for (GuideSample& sample : bright) sample.ray.light = std::min(sample.ray.light, static_cast<float>(total / 4));
    }

    /// Fits the shares by a few rounds of expectation maximisation.
    Guide::Cell cellFor(const Foci& foci) const {
        if (bright.empty()) return {};
        Vec3 middle(0);
        std::vector<Foci::Values> densities;
        for (const GuideSample& sample : bright) {
            middle += Vec3(sample.ray.origin) / static_cast<double>(bright.size());
            densities.push_back(foci.densitiesToward(sample.ray.origin, sample.ray.direction));
        }
        const Foci::Values guess = foci.sharesAt(middle);
        // The guess counts as a few more samples, which stand for the light that none has found yet.
        const float doubt = 20 / static_cast<float>(20 + bright.size());
        Foci::Values shares = guess;
        const auto densityOf = [&](std::size_t i) {
            return std::inner_product(shares.begin(), shares.end(), densities[i].begin(), 0.0F);
        };
        for (int round = 0; round < 3; ++round) {
            Foci::Values credit{};
            for (std::size_t i = 0; i < bright.size(); ++i) {
                const auto gain =
                    static_cast<float>(bright[i].ray.light / pixelLight_ / (densityOf(i) + bright[i].density));
                for (std::size_t box = 0; box < credit.size(); ++box)
                    credit[box] += gain * shares[box] * densities[i][box];
            }
            const float total = std::reduce(credit.begin(), credit.end());
            if (!(total > 0 && std::isfinite(total))) return {};
            for (std::size_t box = 0; box < shares.size(); ++box)
                shares[box] = glm::mix(credit[box] / total, guess[box], doubt);
        }
        double saved = 0;
        for (std::size_t i = 0; i < bright.size(); ++i)
            saved += squareOf(bright[i]) * densityOf(i) / (densityOf(i) + bright[i].density);
        return {chanceFor(saved), shares};
    }

    std::vector<GuideSample> bright;

private:
    /// Its part in the variance of an unguided ray.
    static double squareOf(const GuideSample& sample) {
        return static_cast<double>(sample.ray.light) * sample.ray.light / sample.weight;
    }

    /// Effort pays best in proportion to the deviation that it removes from a pixel. Under half of the pixel's light,
    /// it is not worth a ray.
    double chanceFor(double squares) const {
        return glm::min((std::sqrt(squares / weights_) / pixelLight_) - 0.5, 1.0);
    }

    double weights_ = 0, pixelLight_ = 0;
};

}  // namespace

std::uint8_t Guide::sideOf(Vec3 normal) {
    if (normal == Vec3(0)) return sides - 1;
    const Vec3 size = glm::abs(normal);
    int axis = size.x > size.y ? 0 : 1;
    if (size.z > size[axis]) axis = 2;
    return (2 * axis) + (normal[axis] < 0 ? 1 : 0);
}

Guide::Guide(std::span<GuideSample> samples) {
    // More samples buy both smaller cells and surer shares.
    const auto mostInCell = static_cast<std::size_t>(1000 + (3 * std::sqrt(samples.size())));
    Leaves leaves;
    for (std::uint8_t side = 0; side < sides; ++side) {
        const auto others = std::ranges::partition(samples, [&](const GuideSample& each) { return each.side == side; });
        roots_[side] = nodes_.size();
        build(samples.first(samples.size() - others.size()), mostInCell, leaves);
        samples = others;
    }

    std::vector<Excess> excesses;
    std::size_t count = 0;
    for (const auto& [node, members] : leaves) count += excesses.emplace_back(members).bright.size();
    constexpr std::size_t raysForFoci = 12000;
    std::vector<BrightRay> rays;
    std::size_t seen = 0;
    for (const Excess& excess : excesses) {
        for (const GuideSample& sample : excess.bright) {
            if (seen++ % (1 + (count / raysForFoci)) == 0) rays.push_back(sample.ray);
        }
    }
    foci_ = Foci(rays);
    for (std::size_t i = 0; i < leaves.size() && !foci_.empty(); ++i) {
        const Cell cell = excesses[i].cellFor(foci_);
        if (!(cell.chance > 0)) continue;
        nodes_[leaves[i].first].index = cells_.size();
        cells_.push_back(cell);
    }
}

void Guide::build(std::span<GuideSample> samples, std::size_t mostInCell, Leaves& leaves) {
    const std::size_t node = nodes_.size();
    nodes_.emplace_back();
    if (samples.size() > mostInCell) {
        const std::pair<std::uint8_t, float> middle = middleOf(samples);
        const auto upper = std::ranges::partition(
            samples, [&](const GuideSample& each) { return each.ray.origin[middle.first] < middle.second; });
        if (upper.size() < samples.size()) {
            build(samples.first(samples.size() - upper.size()), mostInCell, leaves);
            nodes_[node] = {middle.second, middle.first, static_cast<std::uint32_t>(nodes_.size())};
            build(upper, mostInCell, leaves);
            return;
        }
    }
    leaves.emplace_back(node, samples);
}

const Guide::Cell* Guide::cellAt(Vec3 position, std::uint8_t side) const {
    const std::array<float, 3> place{static_cast<float>(position.x), static_cast<float>(position.y),
                                     static_cast<float>(position.z)};
    const Node* node = &nodes_[roots_[side]];
    while (node->axis != leaf) node = place[node->axis] < node->split ? node + 1 : &nodes_[node->index];
    return node->index == 0 ? nullptr : &cells_[node->index];
}

}  // namespace airlight::reference
