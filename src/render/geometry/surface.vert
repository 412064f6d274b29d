#version 460
#include "render/geometry/vertex_inputs.glsl"
#include "render/shaderlib/constants.h"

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

void main() {
    placedPosition = placedVertex();
    gl_Position = raster.clipFromRelative * vec4(placedPosition, 1);
    gl_Position.z += texturing.depthBias * (kProjection == 1 ? 1.0 - gl_Position.z : gl_Position.z);
    if (kEdges) gl_Position.z *= 1.002;  // nearer, so that an edge wins over its own face
    gl_PointSize = 1.0;

    placedNormal = normal;
    placedTangent = kTextures != 0 ? tangent : vec4(0);
    placeFrame(placementRows, placedNormal, placedTangent);
    vertexUv = kTextures != 0 ? uv : vec4(0);
    vertexColor = color;
    vertexIds = uvec3(material, gl_InstanceIndex + 1, kCutout ? bitsOfVertex(position, placementRows) : 0u);
}
