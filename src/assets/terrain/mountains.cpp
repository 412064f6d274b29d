#include "assets/terrain/mountains.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <queue>

#include "core/noise.h"

namespace airlight {
namespace {

constexpr std::array<glm::ivec2, 8> neighbours{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

/// Lengths are shares of the side. A stream that drains `hillsideArea` is half as steep as a bare slope.
constexpr double hillsideArea = 3e-4;
constexpr double steepest = 0.9;

HeightGrid noiseField(int side, double features, int octaves, int seed) {
    HeightGrid field({side, side});
    tbb::parallel_for(0, side, [&](int y) {
        for (int x = 0; x < side; ++x) {
            field[{x, y}] = static_cast<float>(fractalNoise(Vec3(x, y, 0) * (features / (side - 1)), octaves, seed));
        }
    });
    return field;
}

struct Reach {
    glm::ivec2 sample, downstream;
};

/// Floods the land from its rim, lowest first (Barnes 2014), so that even a hollow drains. Outlets come first.
std::vector<Reach> drainageOf(const HeightGrid& land) {
    using Waiting = std::tuple<float, int, int>;
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> shore;
    enum : std::uint8_t { Dry, Queued, Drained };
    std::vector<std::uint8_t> states(land.values.size(), Dry);
    const auto inside = [&](glm::ivec2 at) { return at == glm::clamp(at, {0, 0}, land.size - 1); };
    const auto state = [&](glm::ivec2 at) -> std::uint8_t& { return states[(at.y * land.size.x) + at.x]; };
    const auto wet = [&](glm::ivec2 at) {
        state(at) = Queued;
        shore.emplace(land[at], at.x, at.y);
    };
    land.forEachSample([&](glm::ivec2 at) {
        if (at.x == 0 || at.y == land.size.y - 1) wet(at);
    });
    std::vector<Reach> order;
    while (!shore.empty()) {
        const auto [height, x, y] = shore.top();
        shore.pop();
        Reach reach{{x, y}, {x, y}};
        double fall = -infinity;
        for (const glm::ivec2 step : neighbours) {
            const glm::ivec2 next = reach.sample + step;
            if (!inside(next)) continue;
            if (state(next) == Dry) wet(next);
            const double slope = (height - land[next]) / glm::length(Vec2(step));
            if (state(next) == Drained && slope > fall) std::tie(fall, reach.downstream) = std::pair(slope, next);
        }
        state(reach.sample) = Drained;
        order.push_back(reach);
    }
    return order;
}

/// Moves the land toward the balance of uplift and stream power, in which slope falls with the area drained.
void erode(HeightGrid& land, const HeightGrid& uplift, double rate) {
    const std::vector<Reach> order = drainageOf(land);
    const double cell = 1.0 / (land.size.x - 1);
    HeightGrid area(land.size);
    for (std::size_t left = order.size(); left > 0; --left) {
        const auto& [sample, downstream] = order[left - 1];
        area[sample] += static_cast<float>(cell * cell);
        if (downstream != sample) area[downstream] += area[sample];
    }
    for (const auto& [sample, downstream] : order) {
        const double rising = 0.25 + (0.75 * glm::smoothstep(-1.2, 1.0, uplift.at(Vec2(sample) * cell)));
        const double slope = steepest * rising / (1 + std::pow(area[sample] / hillsideArea, 0.6));
        const double balanced = land[downstream] + (slope * cell * glm::length(Vec2(sample - downstream)));
        land[sample] = static_cast<float>(glm::mix<double>(land[sample], balanced, rate));
    }
}

void soften(HeightGrid& land, float share) {
    const HeightGrid before = land;
    land.forEachSample([&](glm::ivec2 at) {
        for (const glm::ivec2 step : neighbours) land[at] += share / 8 * (before[at + step] - before[at]);
    });
}

void roughen(HeightGrid& land, const HeightGrid& noise, double amplitude) {
    land.forEachSample([&](glm::ivec2 at) { land[at] += static_cast<float>(amplitude * noise[at]); });
}

}  // namespace

HeightGrid growMountains(int seed) {
    const HeightGrid uplift = noiseField(129, 3.5, 3, seed);
    HeightGrid land({65, 65});
    roughen(land, noiseField(65, 3.5, 4, seed), 0.02);
    // Each finer grid inherits the valleys of the last, and cuts smaller ones into their sides.
    for (const auto& [side, rounds] : {std::pair(65, 30), {129, 20}, {257, 10}, {513, 4}, {1025, 1}}) {
        land = resampled(land, {side, side});
        roughen(land, noiseField(side, side / 5.0, 2, seed ^ side), 0.16 / side);
        for (int round = 0; round < rounds; ++round) erode(land, uplift, 0.55);
        soften(land, 0.6F);
    }
    const auto [low, high] = std::ranges::minmax(land.values);
    for (float& height : land.values) height = (height - low) / (high - low);
    return land;
}

}  // namespace airlight
