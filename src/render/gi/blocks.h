// Surfaces find their bounced light at one pixel of each block. Over the samples, each pixel takes its turn.
#pragma once

#include "render/context/pass_context.h"

namespace airlight {

struct Blocks {
    explicit Blocks(const PassContext& context);

    int side;
    glm::ivec2 count;
    glm::ivec2 pick;  ///< Within each.
};

}  // namespace airlight
