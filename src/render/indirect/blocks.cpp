#include "render/indirect/blocks.h"

#include <algorithm>
#include <cmath>

namespace airlight {
namespace {

int sideOf(const Setting& setting) {
    const double usual = std::sqrt(setting.size.width / 320.0 * setting.size.height / 180);
    switch (setting.quality) {
        case Quality::Draft: return std::clamp(static_cast<int>(std::lround(3 * usual)), 1, 4);
        case Quality::Realtime: return std::clamp(static_cast<int>(std::lround(usual)), 1, 4);
        // Its rays are traced on the CPU, so it keeps its number of blocks at any size.
        default: return std::max(static_cast<int>(std::lround(usual)), 1);
    }
}

}  // namespace

Blocks::Blocks(const Frame& frame)
    : side(sideOf(frame.setting)),
      count((glm::ivec2(frame.setting.size.width, frame.setting.size.height) + side - 1) / side),
      pick(glm::fract(0.5 + static_cast<double>(frame.lighting()) * Vec2(std::numbers::phi, std::numbers::sqrt2)) *
           static_cast<double>(side)) {}

}  // namespace airlight
