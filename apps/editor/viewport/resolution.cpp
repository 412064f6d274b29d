#include "viewport/resolution.h"
#include <algorithm>
#include <array>
#include <cmath>

namespace airlight::editor {

namespace {

/// A picture has as many pixels as one of these heights has at 16:9. The first two are drafts.
constexpr std::array heights{120, 180, 180, 270, 405, 608, 912, 1368, 2160};
constexpr std::size_t firstRealtime = 2;

/// A step has 2.25 times the pixels of the one below, and `realtime` takes about four times as long as a draft.
constexpr double sizeHeadroom = 2.5, qualityHeadroom = 5;

/// Drafts look different, so a hitch or two is no reason for them.
constexpr int slowFramesBeforeDrafts = 4;

Size sizeAtStep(Size full, std::size_t step) {
    const double scale = heights.at(step) / std::sqrt(9.0 * full.width * full.height / 16);
    if (scale >= 1) return full;
    return {std::max(1, static_cast<int>(std::lround(scale * full.width))),
            std::max(1, static_cast<int>(std::lround(scale * full.height)))};
}

}  // namespace

DynamicResolution::DynamicResolution(bool onGpu)
    : budget_(onGpu ? 1.0 / 30 : 1.0 / 16), step_(onGpu ? heights.size() - 1 : firstRealtime) {}

Size DynamicResolution::sizeFor(Size full) const { return sizeAtStep(full, step_); }
Size DynamicResolution::smallestRealtime(Size full) { return sizeAtStep(full, firstRealtime); }
Quality DynamicResolution::quality() const { return step_ < firstRealtime ? Quality::Draft : Quality::Realtime; }

void DynamicResolution::measure(Size full, double seconds) {
    slowFrames_ = seconds > budget_ && step_ == firstRealtime ? slowFrames_ + 1 : 0;
    if (seconds > budget_ && step_ > 0 && (step_ != firstRealtime || slowFrames_ >= slowFramesBeforeDrafts)) {
        // Steps above the viewport's own size are all the same.
        do {
            --step_;
        } while (step_ > firstRealtime && sizeFor(full) == full);
    } else if (seconds < budget_ / (step_ + 1 == firstRealtime ? qualityHeadroom : sizeHeadroom) &&
               step_ + 1 < heights.size()) {
        ++step_;
    }
}

void DynamicResolution::measureAfterDraft(double seconds) {
    if (seconds < budget_) step_ = std::max(step_, firstRealtime);
}

}  // namespace airlight::editor
