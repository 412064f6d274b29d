// The albedo of glTF's specular lobe, which decides how much light is left for the diffuse one.
#pragma once

#include <vector>

#include "core/math.h"

namespace airlight {

/// Rows of albedoTableSide + 1 texels: specularAlbedo() and a dielectric's mean albedo. The last texel fits what a
/// dielectric lets in, 1 - A, as weights of (1, s, s^3, s^7) with s = 1 - cosine, so that a light needs no lookup.
std::vector<glm::vec4> buildAlbedoTable();

}  // namespace airlight
