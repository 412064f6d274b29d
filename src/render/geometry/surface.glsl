// A fragment of a mesh, as a G-buffer texel.
#include "render/geometry/gbuffer.glsl"
#include "render/geometry/texturing.glsl"

// Without tangents, the frame comes from how the UVs run across the face. glTF's green points against v.
vec3 mappedNormal(vec3 normal, vec3 alongX, vec3 alongY) {
    vec2 uvX = dFdx(uvFor(3)), uvY = dFdy(uvFor(3));
    float orientation = uvX.x * uvY.y - uvX.y * uvY.x < 0.0 ? -1.0 : 1.0;
    bool given = placedTangent.w != 0.0;
    vec3 tangent = given ? placedTangent.xyz : orientation * (alongX * uvY.y - alongY * uvX.y);
    tangent -= normal * dot(normal, tangent);
    tangent *= inversesqrt(max(dot(tangent, tangent), 1e-36));
    vec3 bitangent = cross(normal, tangent);
    bitangent *= given ? sign(placedTangent.w) : -orientation * sign(dot(bitangent, alongY * uvX.x - alongX * uvY.x));
    vec3 bump = (2.0 * lookUp(normalMap, 3).xyz - 1.0) * vec3(vec2(texturing.normalScale), 1);
    return normalize(bump.x * tangent + bump.y * bitangent + max(bump.z, 1e-3) * normal);
}

Texel surfaceTexel(vec4 color) {
    vec3 alongX = dFdx(placedPosition), alongY = dFdy(placedPosition);
    float scale = 1.0 / max(largest(abs(alongX) + abs(alongY)), 1e-30);
    vec3 toEye = ORTHOGRAPHIC ? -view.rayCentre : normalize(-placedPosition);
    vec3 faceNormal = kFaceless ? toEye : normalize(cross(alongY * scale, alongX * scale) + 1e-12 * toEye);

    float side = normalSide(gl_FrontFacing);
    vec3 normal = dot(placedNormal, placedNormal) > 1e-8 ? normalize(placedNormal) : side * faceNormal;
    if (hasTexture(3) && !kFaceless) normal = mappedNormal(normal, alongX * scale, alongY * scale);

    vec4 metalRough = lookUp(metalRoughMap, 2);
    float occlusion = hasTexture(4) ? mix(1.0, lookUp(occlusionMap, 4).r, texturing.occlusionStrength) : 1.0;
    return Texel(kEdges ? 0.03 * color.rgb : color.rgb, occlusion, hasTexture(1) ? lookUp(emissionMap, 1).rgb : lookUp(specularMap, 5).rgb,
                 metalRough.g, side * normal, metalRough.b, kFaceless && !kEdges ? side * normal : faceNormal, vertexIds.x);
}
