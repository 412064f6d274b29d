#include "atmosphere/host_sky_maps.h"
#include <bit>
#include "atmosphere/host_lights.h"
#include "core/limits.h"
#include "shaders/host_cloud_shadows_comp.h"
#include "shaders/host_sky_cube_comp.h"

namespace airlight {

HostSkyMaps::HostSkyMaps(const AirlightView& view, const HostSpace& space, const FrameParams& params) {
    if (const AirlightSkyCube* cube = view.skyCube) {
        limits::require(cube->side, limits::pictureSide, "texels along a side of the sky cube");
        if (cube->levelCount == 0 || std::cmp_greater(cube->levelCount, std::bit_width(cube->side)))
            reject("a sky cube of side {} cannot have {} levels", cube->side, cube->levelCount);
        for (std::uint32_t level = 0; level < cube->levelCount; ++level) {
            if (cube->levels == nullptr || cube->levels[level] == VK_NULL_HANDLE)
                reject("the sky cube has no view of level {}", level);
            const float roughness = static_cast<float>(level) / static_cast<float>(std::max(cube->levelCount - 1, 1U));
            cubeLevels_.emplace_back(cube->levels[level],
                                     shared::SkyCubeData{static_cast<int>(cube->side >> level), roughness});
        }
    }
    if (const AirlightCloudShadowMap* map = view.cloudShadows) {
        const auto [width, height] = map->size;
        if (map->image == VK_NULL_HANDLE || width == 0 || height == 0)
            reject("the cloud shadow map needs an image and a size");
        limits::require(std::max(width, height), limits::pictureSide, "texels along a side of the cloud shadow map");
        cloudShadows_ = map->image;
        cloudShadowData_ = {
            glm::inverse(space.relativeTo(params.viewpoint.position, matrixAt(map->clipFromWorld, "clipFromWorld"))),
            {width, height},
            shadowedBeamOf(params)};
    }
}

void HostSkyMaps::addPasses(const PassContext& context, const gpu::Args& inputs) const {
    using namespace gpu;
    const auto into = [](VkImageView image) { return foreign({1, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, {}, image}); };
    for (const auto& [image, level] : cubeLevels_) {
        context.compute(shaders::host_sky_cube_comp, inputs + Args{data(0, level), into(image)},
                        {level.side, level.side, 6});
    }
    if (cloudShadows_ == VK_NULL_HANDLE) return;
    context.compute(shaders::host_cloud_shadows_comp, inputs + Args{data(0, cloudShadowData_), into(cloudShadows_)},
                    {cloudShadowData_.size.x, cloudShadowData_.size.y});
}

}  // namespace airlight
