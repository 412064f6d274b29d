#include "render/night_sky/stars.h"

#include <cmath>

#include "scene/night_sky.h"
#include "shaders/stars_comp.h"

namespace airlight {

void addStars(const PassContext& context, const gpu::ImageId& distances, const gpu::ImageId& surfaces) {
    using namespace gpu;
    const FrameParams& params = context.params;
    std::vector<SkyPixel> skyPixels = skyPixelsOf(params.nightSky, params.viewpoint, params.size);
    if (skyPixels.empty()) return;
    const int side = 32 * static_cast<int>(std::ceil(std::sqrt(skyPixels.size()) / 32));
    skyPixels.resize(static_cast<std::size_t>(side) * side,
                     {glm::vec3(0), static_cast<std::uint32_t>(params.size.width * params.size.height)});
    context.graph.label("stars");
    const ImageId table =
        context.graph.table("stars", {.width = side, .height = side, .format = VK_FORMAT_R32G32B32A32_UINT}, skyPixels);
    context.compute(shaders::stars_comp,
                    {texels(shared::distanceSlot, distances), partialTarget(0, surfaces), texels(1, table)},
                    {side, side});
}

}  // namespace airlight
