// Fills a G-buffer from the triangle that won each pixel.
#version 460
#define COMPUTE_RASTER
#include "render/geometry/peel.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = rasterKeysSlot) readonly buffer Keys { uvec2 keys[]; };
layout(binding = 1, r32f) uniform writeonly image2D depths;
layout(binding = 2, rgba32ui) uniform writeonly uimage2D gbuffer;
layout(binding = 3, r32ui) uniform writeonly uimage2D instanceIds;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, target.size))) return;
    uvec2 key = keys[pixel.y * target.size.x + pixel.x];
    imageStore(depths, pixel, vec4(uintBitsToFloat(key.y)));
    if (key.y == 0u) return;
    interpolate(triangleNumber(~key.x), pixel, uintBitsToFloat(key.y));
    vec4 color = vertexColor * lookUp(baseColorMap, 0);
    imageStore(gbuffer, pixel, packTexel(kRasterPass == blendedPass ? blendedTexel(color) : surfaceTexel(color), hasTexture(2)));
    imageStore(instanceIds, pixel, uvec4(vertexIds.y));
}
