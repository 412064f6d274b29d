#include "render/gi/blocks.h"

namespace airlight {
Blocks::Blocks(const PassContext& context)
    : side(context.params.quality.blockSide),
      count((glm::ivec2(context.params.size.width, context.params.size.height) + side - 1) / side),
      pick(glm::fract(0.5 + static_cast<double>(context.lighting()) * Vec2(std::numbers::phi, std::numbers::sqrt2)) *
           static_cast<double>(side)) {}

}  // namespace airlight
