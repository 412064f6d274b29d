// A geodesic distance transform over the colours, by raster scans, and then a recursive filter that stops at edges.
#include "photo/analysis/hole_filler.h"

#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace airlight {
namespace {

using FillPath = HoleFiller::Path;

/// In pixels of even colour. The square makes a soft gradient cheap and an edge dear.
float stepCost(const FillPath& from, GuideColor fromColor, GuideColor toColor, float length) {
    const auto edge = static_cast<float>(contrastOf(fromColor, toColor));
    const auto drift = static_cast<float>(contrastOf(from.origin, toColor));
    const float crossing = edge * edge / 16;
    if (from.inverseDepth > skyInverseDepth) return length + crossing + (drift / 4);
    // Sky runs freely down a gap of its own colour, but a treetop above the lidar's reach must not become sky.
    constexpr float noiseCodes = 4;
    const auto darker = static_cast<float>(from.origin.grey() - toColor.grey());
    return (length / 16) + crossing + std::max(drift - noiseCodes, 0.0F) +
           (16 * std::max(darker - (4 * noiseCodes), 0.0F));
}

void extend(const FillPath& from, GuideColor fromColor, FillPath& to, GuideColor toColor, float length) {
    if (from.cost >= to.cost) return;
    const float cost = from.cost + stepCost(from, fromColor, toColor, length);
    if (cost < to.cost)
        to = {cost, from.inverseDepth, from.origin, static_cast<std::uint8_t>(std::min(from.steps + 1, 255))};
}

}  // namespace

void HoleFiller::sweep(const ColorGuide& guide, int direction) {
    const auto [width, height] = guide.size;
    for (int row = 0; row < height; ++row) {
        const std::ptrdiff_t first =
            direction > 0 ? std::ptrdiff_t{row} * width : (std::ptrdiff_t{height - row} * width) - 1;
        for (int column = 0; column < width; ++column) {
            const std::ptrdiff_t at = first + (std::ptrdiff_t{column} * direction);
            FillPath& path = paths_[at];
            if (path.cost == 0) continue;
            const auto reachFrom = [&](std::ptrdiff_t behind, float length) {
                const std::ptrdiff_t from = at - (behind * direction);
                extend(paths_[from], guide[from], path, guide[at], length);
            };
            if (column > 0) reachFrom(1, 1);
            if (row == 0) continue;
            reachFrom(width, 1);
            if (column > 0) reachFrom(width + 1, std::numbers::sqrt2_v<float>);
            if (column + 1 < width) reachFrom(width - 1, std::numbers::sqrt2_v<float>);
        }
    }
}

void HoleFiller::smooth(const ColorGuide& guide, InverseDepthMap& map) const {
    // A pixel reaches about as far as it lies from its sample, so wide holes get wide ramps.
    std::array<float, 256> bySteps{};
    std::array<float, 256> byContrast{};
    for (std::size_t i = 0; i < bySteps.size(); ++i) {
        bySteps[i] = i / (i + 1.5F);
        byContrast[i] = std::exp(-std::pow(i / 16.0F, 2.0F));
    }
    const auto pull = [&](std::size_t at, std::size_t from) {
        float& value = map.values[at];
        const float other = map.values[from];
        if (paths_[at].steps == 0 || value == skyInverseDepth || other == skyInverseDepth) return;
        // Between different surfaces even a faint edge holds, or the nearer one would wear a halo.
        const int contrast = contrastOf(guide[at], guide[from]) * (areApart(value, other) ? 4 : 1);
        value += bySteps[paths_[at].steps] * byContrast[std::min(contrast, 255)] * (other - value);
    };
    const std::size_t width = map.size.width;
    const std::size_t count = map.values.size();
    for (std::size_t row = 0; row < count; row += width) {
        for (std::size_t i = row + 1; i < row + width; ++i) pull(i, i - 1);
        for (std::size_t i = row + width - 1; i > row; --i) pull(i - 1, i);
    }
    for (std::size_t i = width; i < count; ++i) pull(i, i - width);
    for (std::size_t i = count - width; i-- > 0;) pull(i, i + width);
}

void HoleFiller::fill(const ColorGuide& guide, InverseDepthMap& map) {
    paths_.resize(map.values.size());
    for (std::size_t i = 0; i < paths_.size(); ++i) {
        paths_[i] = {isKnown(map.values[i]) ? 0 : std::numeric_limits<float>::infinity(), map.values[i], guide[i], 0};
    }
    // The second pair of sweeps finds the ways that turn a corner.
    for (const int direction : {1, -1, 1, -1}) sweep(guide, direction);
    for (std::size_t i = 0; i < paths_.size(); ++i) map.values[i] = paths_[i].inverseDepth;
    smooth(guide, map);
}

}  // namespace airlight
