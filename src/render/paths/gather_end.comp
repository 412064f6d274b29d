// Sums each block's paths into the layers that path_data.h names, and keeps its place and face for the filter.
#version 460
#include "render/fog/ambient.glsl"
#include "render/paths/primary.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
// The weights of the two lobes, and whether a ray went to the sun; the direction; the direct light, and its glossy part over it.
layout(binding = 0) readonly buffer Starts { vec4 starts[]; };
layout(binding = 1, rgba32f) uniform writeonly image2DArray raw;
layout(binding = surroundSlot, rgba32ui) uniform writeonly uimage2D places;
layout(binding = visibilitiesSlot) readonly buffer Visibilities { vec4 visibilities[]; };

void main() {
    if (linearThread() >= wave.blockCount) return;
    ivec2 block = blockNumber(wave.firstBlock + linearThread());
    Primary primary = primaryAt(pickedPixel(block));
    vec4 diffuse = vec4(0), glossy = vec4(0), direct = vec4(0), litDirection = vec4(0);
    // A shadow catcher must come out even wherever its paths meet nothing.
    vec3 unshadowed = diffuseFrom(harmonicsOf(ambientAt(primary.p, false)), primary.faceNormal);
    vec3 direction = vec3(0);
    float highlight = 0.0;
    int index = linearThread() * wave.pathsPerBlock, end = index + wave.pathsPerBlock;
    do {
        vec4 start = starts[3 * index], lamp = starts[3 * index + 2], found = vec4(lightOfPath(index), sums[index].w);
        vec3 toward = start.x * starts[3 * index + 1].xyz, lit = lamp.rgb * visibilities[shadowRaysPerPath * index + 1].rgb;
        if (hasKind(primary.bsdf.kind, catcherMaterial) && found.w >= skyDistance) found.rgb = unshadowed;
        diffuse += start.x * vec4(found.rgb, 1);
        glossy += start.y * vec4(found.rgb, 1);
        highlight += luminanceOf(lit) * lamp.w;
        direct += vec4(lit, start.z * sign(largest(visibilities[shadowRaysPerPath * index].rgb)));
        direction += toward;
        litDirection += vec4(toward * luminanceOf(found.rgb), start.x / (found.w + float(wave.blockSide) * pixelWidthAt(min(primary.t, 1e12))));
    } while (++index < end);

    bool seen = primary.t < skyDistance;
    // Something too thin for any block to have seen it may lie against the sky.
    vec4 open = vec4(diffuseFrom(harmonicsOf(ambientAt(vec3(0), false)), primary.bsdf.toEye), 1);
    float each = 1.0 / float(wave.pathsPerBlock);
    imageStore(raw, ivec3(block, diffuseLayer), seen ? each * diffuse : open);
    imageStore(raw, ivec3(block, glossyLayer), seen ? each * glossy : open);
    imageStore(raw, ivec3(block, directLayer), seen ? each * direct : vec4(0, 0, 0, 1));
    imageStore(raw, ivec3(block, directionLayer), vec4(each * direction, meanRoughnessOf(primary.bsdf)));
    imageStore(raw, ivec3(block, litDirectionLayer), each * litDirection);
    imageStore(raw, ivec3(block, normalLayer), vec4(primary.bsdf.normal, each * highlight));
    imageStore(places, block, uvec4(floatBitsToUint(primary.p), packSnorm4x8(vec4(seen ? primary.faceNormal : primary.bsdf.toEye, seen))));
}
