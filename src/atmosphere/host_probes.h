// A host's own ambient light.
#pragma once

#include "atmosphere/host_data.h"
#include "atmosphere/host_space.h"
#include "render/fog/fog_pass.h"

namespace airlight {

class HostProbes {
public:
    /// Checks and copies them, and sets `data.gridPlanes`.
    HostProbes(const AirlightProbeGrid& grid, const HostSpace& space, Vec3 eye, shared::HostData& data);

    /// `host` is the view's HostData.
    BouncedFogLight addTo(gpu::Graph& graph, const gpu::Arg& host) const;

private:
    glm::ivec3 size_;
    glm::dmat3 axes_;
    std::shared_ptr<const std::vector<glm::vec4>> terms_;
};

}  // namespace airlight
