// The size of a moving picture, which falls to keep a drag fluid. Where even a small `realtime` one is too slow, it is
// a `draft`.
#pragma once

#include <airlight/scene.h>
#include <cstddef>

namespace airlight::editor {

class DynamicResolution {
public:
    explicit DynamicResolution(bool onGpu);

    Size sizeFor(Size full) const;
    Quality quality() const;

    /// For the `realtime` picture that follows drafts, once the hand rests.
    static Size smallestRealtime(Size full);

    /// Takes that picture's time. If it was quick, as in a lighter scene, there are no more drafts.
    void measureAfterDraft(double seconds);

    /// Of a frame that was drawn at sizeFor(full).
    void measure(Size full, double seconds);

private:
    double budget_;
    std::size_t step_;
    int slowFrames_ = 0;
};

}  // namespace airlight::editor
