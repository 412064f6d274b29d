// The surface that the G-buffer holds for a pixel.
#ifndef PIXEL_SURFACE_GLSL
#define PIXEL_SURFACE_GLSL

#include "render/geometry/weathering.glsl"

layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = gbufferSlot) uniform usampler2D gbuffer;
layout(binding = layerTexelsSlot) uniform usampler2D layerTexels;

struct PixelSurface {
    MaterialData material;  // with its textures
    Texel texel;
    Bsdf bsdf;
};

// With `facesRay`, the face's normal stands in for one that points away.
PixelSurface surfaceAt(ivec2 pixel, Ray ray, float t, bool facesRay) {
    uvec4 code = t < skyDistance ? texelFetch(gbuffer, pixel, 0) : uvec4(0);
    MaterialData material = materialNumber(int(materialOf(code)));
    Texel texel = unpackTexel(code, hasKind(material.kind, mappedMetal));
    vec3 stored = texel.normal;
    if (!kBlendedLayer) texel = weathered(texel, material, pointOn(ray, min(t, 1e12)), footprintAt(t, ray.direction, texel.faceNormal));
    material = textured(material, texel);
    vec3 normal = (facesRay || hasKind(material.kind, bendingMaterial)) && dot(texel.normal, ray.direction) >= 0.0 ? texel.faceNormal : texel.normal;
    MaterialData whole = withMeanLayers(material, normal);
    vec3 tangent = vec3(0), coatNormal = normal;
    if (!kBlendedLayer && ANY_MATERIAL_IS(mappedLayers)) {
        bool mapped = hasKind(material.kind, mappedLayers);
        LayerTexel layers = unpackLayers(mapped ? texelFetch(layerTexels, pixel, 0) : material.meanLayers, stored);
        whole = layered(material, layers);
        tangent = normalize(layers.tangent - normal * dot(layers.tangent, normal) + 1e-9);
        coatNormal = mapped ? layers.coatNormal : normal;
    }
    return PixelSurface(material, texel, bsdfOf(whole, normal, -ray.direction, tangent, coatNormal));
}

#endif
