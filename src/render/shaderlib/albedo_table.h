// The albedo of glTF's specular lobe, which decides how much light is left for the diffuse one.
#pragma once

#include <vector>

#include "core/math.h"

namespace airlight {

/// Rows of albedoTableSide + 2 texels: specularAlbedo(), a dielectric's mean albedo and a white metal's. The last two
/// fit what the lobe of each leaves, 1 - A, over its mean, as weights of (1, s, s^3, s^7) with s = 1 - cosine, so that
/// a light needs no lookup.
std::vector<glm::vec4> buildAlbedoTable();

/// As many rows, of the sheen's albedo and its mean.
std::vector<glm::vec4> buildSheenTable();

}  // namespace airlight
