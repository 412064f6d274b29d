// KHR_materials_pbrSpecularGlossiness, as the metallic-roughness material that reflects most like it.
#pragma once

#include "assets/gltf/baking.h"

namespace airlight::gltf {

struct SpecularGlossiness {
    glm::dvec4 diffuse{1};   ///< With opacity.
    glm::dvec4 specular{1};  ///< With glossiness.
    Texture diffuseMap, specularMap;
};

/// Sets the base colour, metalness, roughness and tint, and their textures.
void convert(const SpecularGlossiness& source, Baker& baker, Surface& surface);

}  // namespace airlight::gltf
