// Instances are placed relative to a view's origin. Both are sums of two floats, so a scene may lie anywhere.
#include "render/geometry/geometry_data.h"
#include "render/shaderlib/maths.glsl"

vec3 placed(vec3 point, mat3x4 rows, vec3 lowTranslation, SplitPoint origin) {
    precise vec3 translation = (vec3(rows[0].w, rows[1].w, rows[2].w) - origin.high.xyz) + (lowTranslation - origin.low.xyz);
    return point * mat3(rows) + translation;
}

vec3 unitOrZero(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

void placeFrame(mat3x4 rows, inout vec3 normal, inout vec4 tangent) {
    mat3 axes = transpose(mat3(rows));
    axes *= inversesqrt(dot(axes[0], axes[0]) + dot(axes[1], axes[1]) + dot(axes[2], axes[2]));
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float handedness = dot(cofactors[0], axes[0]) < 0.0 ? -1.0 : 1.0;
    normal = handedness * unitOrZero(cofactors * normal);
    tangent = vec4(unitOrZero(axes * tangent.xyz), handedness * tangent.w);
}

// They differ from face to face, and stay the same from frame to frame.
uint bitsOfVertex(vec3 point, mat3x4 rows) {
    uvec3 bits = floatBitsToUint(point + vec3(rows[0].w, rows[1].w, rows[2].w));
    return scrambled(bits.x + scrambled(bits.y + scrambled(bits.z)));
}
