#include "viewport/resolution.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace airlight::editor {
namespace {

/// A picture has as many pixels as one of these heights has at 16:9.
constexpr std::array heights{120, 180, 270, 405, 608, 912, 1368, 2160};

/// The lowest is too blurred to be worth it, unless the next is this slow.
constexpr double longestBearable = 0.25;

/// A step has 2.25 times the pixels of the one below, so this leaves it room.
constexpr double headroom = 2.5;

}  // namespace

DynamicResolution::DynamicResolution(bool onGpu)
    : budget_(onGpu ? 1.0 / 30 : 1.0 / 12), step_(onGpu ? heights.size() - 1 : 1) {}

Size DynamicResolution::sizeFor(Size full) const {
    const double scale = heights.at(step_) / std::sqrt(9.0 * full.width * full.height / 16);
    if (scale >= 1) return full;
    return {std::max(1, static_cast<int>(std::lround(scale * full.width))),
            std::max(1, static_cast<int>(std::lround(scale * full.height)))};
}

void DynamicResolution::measure(Size full, double seconds) {
    if (seconds > (step_ == 1 ? longestBearable : budget_) && step_ > 0) {
        // Steps above the viewport's own size are all the same.
        do {
            --step_;
        } while (step_ > 1 && sizeFor(full) == full);
    } else if (seconds < (step_ == 0 ? longestBearable : budget_) / headroom && step_ + 1 < heights.size()) {
        ++step_;
    }
}

}  // namespace airlight::editor
