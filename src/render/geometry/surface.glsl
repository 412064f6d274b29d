// A fragment of a mesh, as a G-buffer texel.
#include "render/geometry/gbuffer.glsl"
#include "render/geometry/texturing.glsl"

// From this pixel to the next, at about unit size.
mat2x3 screenSteps() {
    mat2x3 steps = positionSteps();
    return steps / max(largest(abs(steps[0]) + abs(steps[1])), 1e-30);
}

// Without tangents, the frame comes from how the UVs run across the face. glTF's green points against v.
mat3 tangentFrame(vec3 normal, mat2 uvSteps) {
    vec2 uvX = uvSteps[0], uvY = uvSteps[1];
    vec3 alongX = screenSteps()[0], alongY = screenSteps()[1];
    float orientation = uvX.x * uvY.y - uvX.y * uvY.x < 0.0 ? -1.0 : 1.0;
    bool given = placedTangent.w != 0.0;
    vec3 tangent = given ? placedTangent.xyz : orientation * (alongX * uvY.y - alongY * uvX.y);
    tangent -= normal * dot(normal, tangent);
    tangent *= inversesqrt(max(dot(tangent, tangent), 1e-36));
    vec3 bitangent = cross(normal, tangent);
    bitangent *= given ? sign(placedTangent.w) : -orientation * sign(dot(bitangent, alongY * uvX.x - alongX * uvY.x));
    return mat3(tangent, bitangent, normal);
}

vec3 mappedNormal(vec3 normal, mat2 uvSteps, vec3 code, float scale) {
    vec3 bump = 2.0 * code - 1.0;
    return normalize(tangentFrame(normal, uvSteps) * vec3(scale * bump.xy, max(bump.z, 1e-3)));
}

vec3 seenFaceNormal() {
    vec3 toEye = ORTHOGRAPHIC ? -view.rayCentre : normalize(-placedPosition);
    return kFaceless ? toEye : normalize(cross(screenSteps()[1], screenSteps()[0]) + 1e-12 * toEye);
}

// Of the front.
vec3 smoothNormal() { return dot(placedNormal, placedNormal) > 1e-8 ? normalize(placedNormal) : normalSide(isFrontFace()) * seenFaceNormal(); }

Texel surfaceTexel(vec4 color) {
    vec3 faceNormal = seenFaceNormal(), normal = smoothNormal();
    float side = normalSide(isFrontFace());
    if (hasTexture(3) && !kFaceless) normal = mappedNormal(normal, uvStepsOf(ROWS_OF(3)), lookUp(normalMap, 3).xyz, texturing.normalScale);

    vec4 metalRough = lookUp(metalRoughMap, 2);
    float occlusion = hasTexture(6) ? lookUp(transmissionMap, 6).r : (hasTexture(4) ? mix(1.0, lookUp(occlusionMap, 4).r, texturing.occlusionStrength) : 1.0);
    return Texel(kEdges ? 0.03 * color.rgb : color.rgb, occlusion, hasTexture(1) ? lookUp(emissionMap, 1).rgb : lookUp(specularMap, 5).rgb,
                 metalRough.g, side * normal, metalRough.b, kFaceless && !kEdges ? side * normal : faceNormal, vertexIds.x);
}
