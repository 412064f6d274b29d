// Surfaces find their bounced light at one pixel of each block. Over the samples, each pixel takes its turn.
#pragma once

#include "render/medium/setting.h"

namespace airlight {

struct Blocks {
    explicit Blocks(const Frame& frame);

    int side;
    glm::ivec2 count;
    glm::ivec2 pick;  ///< Within each.
};

}  // namespace airlight
