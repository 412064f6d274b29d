// Picks the paths that the guide learns from. It changes only between passes over the film, and takes its samples in
// the order of their paths, so neither threads nor the clock can alter it.
#pragma once

#include "reference/guide.h"

namespace airlight::reference {

class GuideTraining {
public:
    const Guide& guide() const { return guide_; }

    /// Does nothing in a pass that has begun.
    void beginPass(std::uint64_t paths);

    /// Where that path of the pass leaves its samples, or null. Any thread may ask, each for its own paths.
    std::vector<GuideSample>* samplesOf(std::uint64_t path);

    void endPass();

private:
    Guide guide_;
    std::vector<GuideSample> samples_;
    std::vector<std::vector<GuideSample>> ofPass_;
    std::uint64_t traced_ = 0, kept_ = 0, learnt_ = 0;  ///< Counts of paths.
    std::uint64_t inPass_ = 0;                          ///< 0 between passes.
};

}  // namespace airlight::reference
