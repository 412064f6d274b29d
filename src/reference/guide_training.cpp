#include "reference/guide_training.h"

#include <algorithm>

namespace airlight::reference {
namespace {

/// Learning from a path costs a part of what tracing it does, so after the first ones only some are kept.
constexpr std::uint64_t pathsAllKept = 16384, laterPathsForOneKept = 16, mostPathsKept = 131072;
constexpr std::uint64_t fewestPathsToLearn = 1024;

}  // namespace

void GuideTraining::beginPass(std::uint64_t paths) {
    if (inPass_ != 0) return;
    inPass_ = paths;
    traced_ += paths;
    const std::uint64_t wanted = std::min({traced_, pathsAllKept + (traced_ / laterPathsForOneKept), mostPathsKept});
    ofPass_.resize(wanted - kept_);
    kept_ = wanted;
}

std::vector<GuideSample>* GuideTraining::samplesOf(std::uint64_t path) {
    // The pass is cut into even runs of paths, and each run keeps one, whose place in it varies.
    const std::uint64_t runs = ofPass_.size();
    if (runs == 0) return nullptr;
    const std::uint64_t run = path * runs / inPass_;
    const auto firstOf = [&](std::uint64_t n) { return ((n * inPass_) + runs - 1) / runs; };
    const std::uint64_t scattered = (run * 0x9E3779B97F4A7C15U) >> 32U;
    if (path != firstOf(run) + (scattered % (firstOf(run + 1) - firstOf(run)))) return nullptr;
    // A path that was abandoned starts again.
    ofPass_[run].clear();
    return &ofPass_[run];
}

void GuideTraining::endPass() {
    for (const std::vector<GuideSample>& ofPath : ofPass_)
        samples_.insert(samples_.end(), ofPath.begin(), ofPath.end());
    ofPass_.clear();
    inPass_ = 0;
    const bool isLast = kept_ == mostPathsKept;
    if (kept_ == learnt_ || (!isLast && kept_ < std::max(learnt_ * 3 / 2, fewestPathsToLearn))) return;
    guide_ = Guide(samples_);
    learnt_ = kept_;
    if (isLast) samples_ = std::vector<GuideSample>();
}

}  // namespace airlight::reference
