#include "photo/analysis/depth_repair.h"

#include <cmath>

#include "core/failure.h"
#include "core/math.h"
#include "photo/analysis/depth_edges.h"
#include "photo/analysis/sky_finder.h"

namespace airlight {
namespace {

void requireShapeOf(Size photo, Size other, std::string_view what) {
    if (haveOneShape(photo, other)) return;
    throw Failure({.message = fmt::format("the {} is {}x{}, which is not the shape of the {}x{} picture", what,
                                          other.width, other.height, photo.width, photo.height),
                   .remedy = "Crop or resize it to cover the same view"});
}

void paintMask(const PixelView& mask, float inverseDepth, InverseDepthMap& map) {
    for (int y = 0; mask.data != nullptr && y < map.size.height; ++y) {
        const std::size_t row = ((2 * y) + 1) * mask.size.height / (2 * map.size.height);
        for (int x = 0; x < map.size.width; ++x) {
            const std::size_t column = ((2 * x) + 1) * mask.size.width / (2 * map.size.width);
            if (sampleAt(mask, ((row * mask.size.width) + column) * mask.channels) != 0) {
                map.values[map.indexOf(x, y)] = inverseDepth;
            }
        }
    }
}

/// From distances along each pixel's ray.
void projectOntoAxis(const Lens& lens, InverseDepthMap& map) {
    for (int y = 0; y < map.size.height; ++y) {
        for (int x = 0; x < map.size.width; ++x) {
            float& value = map.values[map.indexOf(x, y)];
            const Vec2 slope((x - lens.cx) / lens.fx, (y - lens.cy) / lens.fy);
            if (isKnown(value)) value *= static_cast<float>(std::sqrt(1 + glm::dot(slope, slope)));
        }
    }
}

[[noreturn]] void rejectAllUnknown() {
    throw Failure({.message = "all of the depth is unknown: no value is above 0",
                   .remedy = "Check that it is the right file, and its --depth-format"});
}

bool isAllZero(const PixelView& depth) {
    for (std::size_t i = 0; i < depth.pixelCount(); ++i) {
        if (sampleAt(depth, i * depth.channels) != 0) return false;
    }
    return true;
}

}  // namespace

double DepthRepair::fitTo(Size size) {
    if (map_.size == size) return 1;
    resample(map_, size, scratch_);
    std::swap(map_, scratch_);
    return 1.0 * size.width / scratch_.size.width;
}

void DepthRepair::fillHoles(const PixelView& skyMask, const ColorGuide& guide) {
    if (skyMask.data != nullptr) {
        // The mask is the whole truth, so neither the sky nor stray samples in it may spread.
        paintMask(skyMask, unknownInverseDepth, map_);
        if (std::ranges::none_of(map_.values, isKnown)) return void(std::ranges::fill(map_.values, skyInverseDepth));
    }
    filler_.fill(guide, map_);
}

DepthSummary DepthRepair::run(const Photo& photo, const DepthHints& hints, const PhotoFogOptions& options,
                              const Lens& lens, LazyGuide& guide, Warnings& warnings) {
    const Size size = photo.color.size;
    DepthSummary summary{depthUnitsOf(photo.depth, hints, options, warnings)};
    requireShapeOf(size, photo.depth.size, "depth map");
    if (photo.skyMask.data != nullptr) requireShapeOf(size, photo.skyMask.size, "sky mask");
    std::size_t unknown = decodeDepth(photo.depth, summary.units, hints, options, map_);
    if (options.noSky) {
        unknown += std::ranges::count(map_.values, skyInverseDepth);
        std::ranges::replace(map_.values, skyInverseDepth, unknownInverseDepth);
    }
    summary.unknownShare = 1.0 * unknown / map_.values.size();
    if (options.unknownIsSky) {
        std::ranges::replace(map_.values, unknownInverseDepth, skyInverseDepth);
    } else if (unknown == map_.values.size() || (hints.isZ && isAllZero(photo.depth))) {
        rejectAllUnknown();
    }
    const double enlargement = fitTo(size);
    if (options.depthAlong == DepthAlong::Ray) projectOntoAxis(lens, map_);
    // A renderer's Z is exact, however blurred its colours are.
    summary.edgesMoved = enlargement > 1 || (!hints.isZ && edgesMissColor(guide.sampler(), map_));

    const bool hasHoles = unknown > 0 && !options.unknownIsSky;
    measured_.clear();
    if (hasHoles) {
        if (summary.edgesMoved) {
            forgetRims(edgeReachOf(size), map_, scratch_);
        } else {
            std::ranges::transform(map_.values, std::back_inserter(measured_), isKnown);
        }
        if (photo.skyMask.data == nullptr && !options.noSky) seedSky(guide.whole(), lens.cy, map_, warnings);
        fillHoles(photo.skyMask, guide.whole());
    }
    if (hasHoles || summary.edgesMoved) {
        const int reach = std::max(edgeReachOf(size), static_cast<int>(std::ceil(enlargement)));
        // The finer pass tidies what the coarse one's sparse taps leave ragged.
        for (const int pass : {reach, (reach + 1) / 2}) snapEdges(guide.whole(), pass, measured_, map_, scratch_);
        trimFringes(guide.whole(), map_, scratch_);
    }
    paintMask(photo.skyMask, skyInverseDepth, map_);
    return summary;
}

}  // namespace airlight
