// The images that a host has filled for its own lighting: a cube of the sky, and the clouds' shadow.
#pragma once

#include "atmosphere/host_data.h"
#include "atmosphere/host_space.h"
#include "render/context/pass_context.h"

namespace airlight {

class HostSkyMaps {
public:
    HostSkyMaps() = default;

    /// Checks those that the view asks for.
    HostSkyMaps(const AirlightView& view, const HostSpace& space, const FrameParams& params);

    /// `inputs` are the medium's, and the view's HostData.
    void addPasses(const PassContext& context, const gpu::Args& inputs) const;

private:
    std::vector<std::pair<VkImageView, shared::SkyCubeData>> cubeLevels_;
    VkImageView cloudShadows_ = VK_NULL_HANDLE;
    shared::CloudShadowMapData cloudShadowData_{};
};

}  // namespace airlight
