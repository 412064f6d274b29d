#include "photo/analysis/depth_edges.h"

#include <array>
#include <cmath>
#include <glm/glm.hpp>

namespace airlight {
namespace {

/// A row or a column of pixels.
struct PixelLine {
    const InverseDepthMap& map;
    std::size_t first, stride;
    int length;

    std::size_t indexOf(int at) const { return first + (stride * std::clamp(at, 0, length - 1)); }
    float operator[](int at) const { return map.values[indexOf(at)]; }

    /// A plane is as steep beside a place as across it, however steep that is. A step is not.
    bool stepsNear(int at, int reach) const {
        const float before = (*this)[at - reach];
        const float after = (*this)[at + reach];
        if (!areApart(before, after) || !isKnown(before) || !isKnown(after)) return false;
        const float behind = at < 2 * reach ? before : std::abs((*this)[at - (2 * reach)] - before);
        const float ahead = at + (2 * reach) >= length ? after : std::abs((*this)[at + (2 * reach)] - after);
        return std::abs(after - before) > 4 * std::min(behind, ahead);
    }
};

PixelLine rowOf(const InverseDepthMap& map, int y) { return {map, map.indexOf(0, y), 1, map.size.width}; }
PixelLine columnOf(const InverseDepthMap& map, int x) {
    return {map, map.indexOf(x, 0), static_cast<std::size_t>(map.size.width), map.size.height};
}

struct EdgeTally {
    int seen = 0, missed = 0;

    /// Judges the step between `at` and the next pixel, if it is the steepest around.
    void judge(const GuideSampler& guide, const PixelLine& line, int at, int reach) {
        constexpr int plainEdge = 20;
        const float jump = std::abs(line[at + 1] - line[at]);
        int here = 0;
        int around = 0;
        for (int i = at - (2 * reach); i <= at + (2 * reach); ++i) {
            const float other = std::abs(line[i + 1] - line[i]);
            if (std::abs(i - at) <= reach && (other > jump || (other == jump && i < at))) return;
            int& strongest = std::abs(i - at) <= 1 ? here : around;
            strongest = std::max(strongest, contrastOf(guide[line.indexOf(i)], guide[line.indexOf(i + 1)]));
        }
        if (std::max(here, around) < plainEdge) return;
        ++seen;
        const bool blurred = 2 * jump < std::abs(line[at + reach] - line[at - reach]);
        if (blurred || around > 3 * here) ++missed;
    }
};

class ColorMedian {
public:
    ColorMedian(const ColorGuide& guide, const InverseDepthMap& map, int radius) : guide_(guide), map_(map) {
        for (std::size_t i = 0; i < likeness_.size(); ++i) likeness_[i] = std::exp(-(i / 10.0F));
        for (int i = 0; i < side; ++i) offsets_[i] = std::lround(radius * ((2.0 * i / (side - 1)) - 1));
    }

    /// The pixel's own value, unless most of its like-coloured neighbours are of another surface.
    float at(int x, int y) {
        const GuideColor color = guide_[map_.indexOf(x, y)];
        const float own = map_.values[map_.indexOf(x, y)];
        float total = 0;
        std::array<float, 2> apart{};
        for (int i = 0; i < side * side; ++i) {
            const std::size_t other = map_.indexOf(std::clamp(x + offsets_[i % side], 0, map_.size.width - 1),
                                                   std::clamp(y + offsets_[i / side], 0, map_.size.height - 1));
            const float weight = likeness_[contrastOf(color, guide_[other])];
            const float value = map_.values[other];
            votes_[i] = {value, weight};
            total += weight;
            if (areApart(value, own)) apart[value > own ? 1 : 0] += weight;
        }
        if (2 * std::max(apart[0], apart[1]) <= total) return own;
        std::ranges::sort(votes_);
        float below = 0;
        for (const auto& [value, weight] : votes_) {
            below += weight;
            if (2 * below >= total) return isConsensus(value, own, total) ? value : own;
        }
        return own;
    }

private:
    /// A slope that ends, as a road does at the horizon, also has its median to one side, but its votes are spread out.
    bool isConsensus(float median, float own, float total) const {
        float agreeing = 0;
        for (const auto& [value, weight] : votes_) {
            if (4 * std::abs(value - median) <= std::abs(own - median)) agreeing += weight;
        }
        return agreeing >= 0.4F * total;
    }

    static constexpr int side = 7;

    const ColorGuide& guide_;
    const InverseDepthMap& map_;
    std::array<float, 256> likeness_{};
    std::array<int, side> offsets_{};
    std::array<std::pair<float, float>, std::size_t{side} * side> votes_{};
};

glm::vec3 vectorOf(GuideColor color) { return {color.r, color.g, color.b}; }

/// Whether the pixel at `at` holds a good share of the colour of a far surface that lies in `direction`.
bool isMixedWithFar(const ColorGuide& guide, const PixelLine& line, int at, int direction) {
    if (line[at + direction] >= line[at] / 2 || areApart(line[at], line[at - direction])) return false;
    const glm::vec3 inside = vectorOf(guide[line.indexOf(at - direction)]);
    const glm::vec3 across = vectorOf(guide[line.indexOf(at + direction)]) - inside;
    constexpr float faintestEdge = 12;
    constexpr float share = 0.25F;
    const float lengthSquared = glm::dot(across, across);
    return lengthSquared > faintestEdge * faintestEdge &&
           glm::dot(vectorOf(guide[line.indexOf(at)]) - inside, across) > share * lengthSquared;
}

/// If the pixel at `at` ends a hole, forgets the samples that follow it in `direction`.
void forgetRim(const PixelLine& line, int at, int direction, int width, InverseDepthMap& map) {
    const float rim = line[at + direction];
    for (int i = 1; i <= 2 * width; ++i) {
        const float value = line[at + (i * direction)];
        if (!isKnown(value) || areApart(value, rim)) return;
    }
    for (int i = 1; i <= width; ++i) map.values[line.indexOf(at + (i * direction))] = unknownInverseDepth;
}

}  // namespace

int edgeReachOf(Size size) { return std::max(3, std::min(size.width, size.height) / 128); }

bool edgesMissColor(const GuideSampler& guide, const InverseDepthMap& map) {
    constexpr int lines = 16;
    const int reach = edgeReachOf(map.size);
    EdgeTally tally;
    for (int i = 1; i < 2 * lines; i += 2) {
        for (const PixelLine& line :
             {rowOf(map, i * map.size.height / (2 * lines)), columnOf(map, i * map.size.width / (2 * lines))}) {
            for (int at = 0; at + 1 < line.length; ++at) {
                if (isKnown(line[at]) && isKnown(line[at + 1]) && line.stepsNear(at, reach)) {
                    tally.judge(guide, line, at, reach);
                }
            }
        }
    }
    // Exact depth misses now and then too, where texture lies beside a faint silhouette.
    return tally.missed >= 3 && 3 * tally.missed > tally.seen;
}

void forgetRims(int reach, InverseDepthMap& map, InverseDepthMap& scratch) {
    scratch = map;
    for (int y = 0; y < map.size.height; ++y) {
        for (int x = 0; x < map.size.width; ++x) {
            if (isKnown(scratch.values[map.indexOf(x, y)])) continue;
            for (const int direction : {-1, 1}) {
                forgetRim(rowOf(scratch, y), x, direction, 2 * reach, map);
                forgetRim(columnOf(scratch, x), y, direction, 2 * reach, map);
            }
        }
    }
    if (std::ranges::none_of(map.values, isKnown)) map = scratch;
}

void snapEdges(const ColorGuide& guide, int reach, std::span<const std::uint8_t> fixed, InverseDepthMap& map,
               InverseDepthMap& scratch) {
    scratch = map;
    ColorMedian median(guide, scratch, 2 * reach);
    for (int y = 0; y < map.size.height; ++y) {
        const PixelLine row = rowOf(scratch, y);
        for (int x = 0; x < map.size.width; ++x) {
            if (!fixed.empty() && fixed[map.indexOf(x, y)] != 0) continue;
            if (row.stepsNear(x, reach) || columnOf(scratch, x).stepsNear(y, reach)) {
                map.values[map.indexOf(x, y)] = median.at(x, y);
            }
        }
    }
}

void trimFringes(const ColorGuide& guide, InverseDepthMap& map, InverseDepthMap& scratch) {
    scratch = map;
    const auto trim = [&](const PixelLine& line, int at) {
        for (const int direction : {-1, 1}) {
            if (isMixedWithFar(guide, line, at, direction)) map.values[line.indexOf(at)] = line[at + direction];
        }
    };
    for (int y = 0; y < map.size.height; ++y) {
        for (int x = 0; x < map.size.width; ++x) {
            trim(rowOf(scratch, y), x);
            trim(columnOf(scratch, x), y);
        }
    }
}

}  // namespace airlight
