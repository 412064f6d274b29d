// The size of a `realtime` picture, which falls to keep a drag fluid.
#pragma once

#include <airlight/types.h>

#include <cstddef>

namespace airlight::editor {

class DynamicResolution {
public:
    explicit DynamicResolution(bool onGpu);

    Size sizeFor(Size full) const;

    /// Of a frame that was drawn at sizeFor(full).
    void measure(Size full, double seconds);

private:
    double budget_;
    std::size_t step_;
};

}  // namespace airlight::editor
