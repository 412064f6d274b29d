// Fills the G-buffer of layers.
#version 460
#include "render/geometry/layer_texel.glsl"
#include "render/geometry/surface.glsl"

layout(binding = layerMappingSlot) readonly buffer MappingBlock { LayerMappingData mapping; };
layout(binding = firstLayerMapSlot) uniform sampler2D coatMap;
layout(binding = firstLayerMapSlot + 1) uniform sampler2D coatRoughnessMap;
layout(binding = firstLayerMapSlot + 2) uniform sampler2D coatNormalMap;
layout(binding = firstLayerMapSlot + 3) uniform sampler2D sheenMap;
layout(binding = firstLayerMapSlot + 4) uniform sampler2D sheenRoughnessMap;
layout(binding = firstLayerMapSlot + 5) uniform sampler2D translucencyMap;
layout(binding = firstLayerMapSlot + 6) uniform sampler2D translucencyColorMap;
layout(binding = firstLayerMapSlot + 7) uniform sampler2D anisotropyMap;
layout(binding = firstLayerMapSlot + 8) uniform sampler2D iridescenceMap;
layout(binding = firstLayerMapSlot + 9) uniform sampler2D thicknessMap;
layout(location = 0) out uvec4 code;
layout(location = 1) out uint instanceId;

bool hasMap(int index) { return (kLayerMaps & (1 << index)) != 0; }
mat2 uvStepsOfMap(int index) { return uvStepsOf(mapping.uvRows[2 * index], mapping.uvRows[2 * index + 1]); }
vec4 read(sampler2D map, int index) { return hasMap(index) ? sampleMap(map, mapping.uvRows[2 * index], mapping.uvRows[2 * index + 1]) : vec4(1); }

void main() {
    vec4 color = vertexColor * lookUp(baseColorMap, 0);
    vec3 normal = unpackTexel(packTexel(surfaceTexel(color), hasTexture(2)), hasTexture(2)).normal, smooth_ = smoothNormal();
    vec3 coatNormal = hasMap(2) ? mappedNormal(smooth_, uvStepsOfMap(2), read(coatNormalMap, 2).xyz, mapping.coatNormalScale) : smooth_;
    vec3 grain = hasMap(7) ? read(anisotropyMap, 7).rgb : vec3(1, 0.5, 1);
    float angle = mapping.anisotropyRotation + atan(grain.g - 0.5, grain.r - 0.5 + 1e-9);
    vec3 tangent = tangentFrame(smooth_, uvStepsOfMap(7)) * vec3(cos(angle), sin(angle), 0);
    vec4 shares = vec4(read(coatMap, 0).r, read(coatRoughnessMap, 1).g, read(sheenRoughnessMap, 4).a, read(translucencyMap, 5).a);
    instanceId = vertexIds.y;
    code = packLayers(LayerTexel(shares, read(sheenMap, 3).rgb, read(translucencyColorMap, 6).rgb, read(iridescenceMap, 8).r, read(thicknessMap, 9).g,
                                 dot(tangent, tangent) > 0.5 ? grain.b : 0.0, tangent, normalSide(gl_FrontFacing) * coatNormal), normal);
    if (isCutAway(placedPosition) || isCutOut(color.a)) discard;
}
