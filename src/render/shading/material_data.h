// Materials as the GPU reads them.
#ifndef AIRLIGHT_MATERIAL_DATA_H
#define AIRLIGHT_MATERIAL_DATA_H

#include "render/medium/shared.h"

AIRLIGHT_SHARED_BEGIN

// Columns are the root of n.v, and rows are roughness. One more column holds a row's fit; see albedo_table.h.
const int albedoTableSide = 32;
const float dielectricReflectance = 0.04F;

struct MaterialData {
    vec3 baseColor;
    float metallic;
    vec3 emission;
    float roughness;  // negative for Lambert, which has no specular lobe
};

AIRLIGHT_SHARED_END

#endif
