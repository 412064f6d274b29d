// The moon's face and the stars, as the surfaces of the sky.
#pragma once

#include "render/medium/setting.h"

namespace airlight {

class FirmamentPass {
public:
    /// The sky's pixels of `surfaces` must be black.
    void record(const Frame& frame, const gpu::Binding& distances, const gpu::Image& surfaces);

private:
    gpu::Image specks_;
    bool any_ = false;
};

}  // namespace airlight
