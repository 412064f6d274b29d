// Bakes the probes that an engine would have, with the reference.
#pragma once

#include <airlight/atmosphere.h>
#include <airlight/scene.h>
#include <glm/glm.hpp>

namespace airlight::test {

/// `grid` has its size and box, in the axes and units that `fromHost` turns into the scene's. Gives nine terms a probe.
std::vector<glm::vec4> bakeProbes(Scene scene, const AirlightProbeGrid& grid, const glm::dmat3& fromHost, int samples);

}  // namespace airlight::test
