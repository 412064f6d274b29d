#version 460
#include "render/geometry/vertex_inputs.glsl"
#include "render/shaderlib/constants.h"
#include "render/shaderlib/maths.glsl"

layout(binding = texturingSlot) uniform TexturingBlock { FIRST_UNIFORM TexturingData texturing; };
layout(location = 9) in uint material;
layout(location = 5) in vec3 normal;
layout(location = 6) in vec4 tangent;
layout(location = 7) in vec4 uv;
layout(location = 8) in vec4 color;

layout(location = 0) out vec3 placedPosition;
layout(location = 1) out vec3 placedNormal;
layout(location = 2) out vec4 placedTangent;
layout(location = 3) out vec4 vertexUv;
layout(location = 4) out vec4 vertexColor;
layout(location = 5) flat out uvec3 vertexIds;  // the material, the instance, and bits that differ from face to face

vec3 unitOrZero(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

void main() {
    placedPosition = placedVertex();
    gl_Position = raster.clipFromRelative * vec4(placedPosition, 1);
    gl_Position.z += texturing.depthBias * (kProjection == 1 ? 1.0 - gl_Position.z : gl_Position.z);
    if (kEdges) gl_Position.z *= 1.002;  // nearer, so that an edge wins over its own face
    gl_PointSize = 1.0;

    mat3 axes = transpose(mat3(placementRows));
    axes *= inversesqrt(dot(axes[0], axes[0]) + dot(axes[1], axes[1]) + dot(axes[2], axes[2]));
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float handedness = dot(cofactors[0], axes[0]) < 0.0 ? -1.0 : 1.0;
    placedNormal = handedness * unitOrZero(cofactors * normal);
    placedTangent = kTextures != 0 ? vec4(unitOrZero(axes * tangent.xyz), handedness * tangent.w) : vec4(0);
    vertexUv = kTextures != 0 ? uv : vec4(0);
    vertexColor = color;
    uvec3 bits = floatBitsToUint(position + vec3(placementRows[0].w, placementRows[1].w, placementRows[2].w));
    vertexIds = uvec3(material, gl_InstanceIndex + 1, kCutout ? scrambled(bits.x + scrambled(bits.y + scrambled(bits.z))) : 0u);
}
