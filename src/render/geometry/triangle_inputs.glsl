// A fragment in compute, under the names that fragment_inputs.glsl gives it. interpolate() sets them.
#extension GL_EXT_nonuniform_qualifier : require
#include "render/geometry/triangles.glsl"

layout(binding = rasterTexturingSlot) readonly buffer TexturingBlock { TexturingData texturings[]; };
layout(binding = rasterImagesSlot) uniform sampler2D images[];

#define Map int
const int baseColorMap = 0, emissionMap = 1, metalRoughMap = 2, normalMap = 3, occlusionMap = 4, specularMap = 5, transmissionMap = 6;

// VertexAttributes, in floats.
const int normalAt = 0, tangentAt = 3, uvAt = 7, colorAt = 11, vertexFloats = 15;

vec3 placedPosition, placedNormal, placeOnScreen;
vec4 placedTangent, vertexUv, vertexColor;
uvec3 vertexIds;
int surfaceNumber;
bool showingFront;
mat2x3 stepsOfPosition;
mat2x4 stepsOfUvs;

#define texturing texturings[surfaceNumber]

mat3x4 attributesOf(Triangle triangle, int offset) {
    Floats values = Floats(uvec2(pages[triangle.number >> triangleBits].attributes));
    mat3x4 found;
    [[unroll]] for (int i = 0; i < 3; ++i) {
        int first = vertexFloats * triangle.corners[i] + offset;
        found[i] = vec4(values.at[first], values.at[first + 1], values.at[first + 2], values.at[first + 3]);
    }
    return found;
}

// What is the same at all corners stays exactly so.
vec4 blend(mat3x4 values, vec3 weights) { return values[0] + weights.y * (values[1] - values[0]) + weights.z * (values[2] - values[0]); }

void interpolate(Triangle triangle, ivec2 pixel, float depth) {
    vec2 point = vec2(pixel) + 0.5;
    vec3 raw = weightsAt(triangle, point);
    float perSum = 1.0 / dot(raw, vec3(1));
    vec3 weights = raw * perSum;
    mat2x3 steps = weightStepsOf(triangle, point);
    // Of the second and third corners' weights.
    mat2 changes = mat2(steps[0].yz - weights.yz * dot(steps[0], vec3(1)), steps[1].yz - weights.yz * dot(steps[1], vec3(1))) * perSum;

    mat3x4 rows = rowsOf(triangle.instance), normals = attributesOf(triangle, normalAt), tangents = attributesOf(triangle, tangentAt), uvs = attributesOf(triangle, uvAt);
    [[unroll]] for (int i = 0; i < 3; ++i) {
        vec3 normal = normals[i].xyz;
        placeFrame(rows, normal, tangents[i]);
        normals[i] = vec4(normal, 0);
    }
    placedPosition = triangle.positions * weights;
    placedNormal = blend(normals, weights).xyz;
    placedTangent = blend(tangents, weights);
    vertexUv = blend(uvs, weights);
    vertexColor = blend(attributesOf(triangle, colorAt), weights);
    vertexIds = uvec3(instances[triangle.instance].material, triangle.instance + 1, bitsOfVertex(vertexOf(triangle.number, triangle.corners.x), rows));
    placeOnScreen = vec3(point, depth);
    surfaceNumber = triangle.surface;
    showingFront = showsFront(triangle, sign(perSum));
    stepsOfPosition = mat2x3(triangle.positions[1] - triangle.positions[0], triangle.positions[2] - triangle.positions[0]) * changes;
    stepsOfUvs = mat2x4(uvs[1] - uvs[0], uvs[2] - uvs[0]) * changes;
}

bool hasTexture(int slot) { return surfaces[surfaceNumber].images[slot] >= 0; }
bool hasHoles() { return (surfaces[surfaceNumber].passesWithHoles & 1 << kRasterPass) != 0; }
bool isFrontFace() { return showingFront; }
vec3 fragmentPlace() { return placeOnScreen; }
mat2x3 positionSteps() { return stepsOfPosition; }
mat2 uvStepsOf(vec4 u, vec4 v) { return transpose(mat2(u.xy, v.xy)) * (u.w == 0.0 ? mat2(stepsOfUvs) : mat2(stepsOfUvs[0].zw, stepsOfUvs[1].zw)); }

vec4 sampleMap(Map map, vec4 u, vec4 v) {
    mat2 steps = uvStepsOf(u, v) * exp2(view.textureBias);
    return textureGrad(images[nonuniformEXT(surfaces[surfaceNumber].images[map])], uvFrom(vertexUv, u, v), steps[0], steps[1]);
}

// As a sampler picks it, which takes up to eight taps along the longer axis.
float mipLevelOf(Map map, vec4 u, vec4 v) {
    vec2 size = vec2(textureSize(images[nonuniformEXT(surfaces[surfaceNumber].images[map])], 0));
    mat2 steps = uvStepsOf(u, v);
    vec2 texels = vec2(length(steps[0] * size), length(steps[1] * size));
    return float(surfaces[surfaceNumber].hasMipLevels) * log2(max(max(min(texels.x, texels.y), max(texels.x, texels.y) / 8.0), 1.0));
}
