// Averages the gathered light over a whole set of directions, and in a moving picture over the last frames.
#version 460
#include "render/paths/gather_filter.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 4, rgba32f) uniform writeonly image2DArray blended;
layout(binding = 5) uniform sampler2DArray history;
layout(binding = 6) uniform usampler2D previousPlaces;
layout(binding = motionSlot) uniform sampler2D motions;

struct Totals {
    vec4 diffuse, glossy, direct, litDirection, normal;
    vec3 direction;
    float weight;
};

void add(inout Totals sum, ivec2 block, Place own, float roughness, float width, bool isOwn) {
    Place other = placeOf(places, block);
    float weight = isOwn && own.seen ? 1.0 : likeness(own, other, width);
    vec4 direction = texelFetch(source, ivec3(block, directionLayer), 0);
    sum.diffuse += weight * texelFetch(source, ivec3(block, diffuseLayer), 0);
    sum.glossy += weight * (1e-3 + glossyLikeness(own, other, roughness, direction.w)) * texelFetch(source, ivec3(block, glossyLayer), 0);
    sum.direct += weight * texelFetch(source, ivec3(block, directLayer), 0);
    sum.litDirection += weight * texelFetch(source, ivec3(block, litDirectionLayer), 0);
    sum.direction += weight * direction.xyz;
    sum.normal += weight * texelFetch(source, ivec3(block, normalLayer), 0);
    sum.weight += weight;
}

// Of those of the four nearest blocks of the last frame that showed the same surface.
float addHistory(inout vec4 layers[gatherLayers], ivec2 block, Place own, float width) {
    ivec2 pixel = pickedPixel(block);
    vec3 motion = texelFetch(motions, pixel, 0).xyz;
    vec2 place = (vec2(pixel - filtering.previousPick) + motion.xy) / float(wave.blockSide), low = floor(place);
    float total = 0.0, tolerance = 2.0 * width / max(abs(dot(own.normal, pixelRay(pixel).direction)), 0.05);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        vec2 at = low + vec2(i & 1, i >> 1), nearness = 1.001 - abs(at - place);
        ivec2 other = ivec2(clamp(at, vec2(0), vec2(wave.blocks - 1)));
        Place before = placeOf(previousPlaces, other);
        bool same = before.seen && distance(vec2(other), place) < 2.0 && abs(length(before.p) - motion.z) < tolerance && dot(before.normal, own.normal) > 0.8;
        float weight = same ? nearness.x * nearness.y : 0.0;
        [[unroll]] for (int layer = 0; layer < gatherLayers; ++layer) layers[layer] += weight * texelFetch(history, ivec3(other, layer), 0);
        total += weight;
    }
    return total;
}

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(block, wave.blocks))) return;
    Place own = placeOf(places, block);
    float width = blockWidthAt(own.p), roughness = texelFetch(source, ivec3(block, directionLayer), 0).w;
    Totals sum = Totals(vec4(0), vec4(0), vec4(0), vec4(0), vec4(0), vec3(0), 0.0);
    FOR_3X3(offset, add(sum, clamp(block + offset, ivec2(0), wave.blocks - 1), own, roughness, width, offset == ivec2(0)))

    // Dividing by the weights that were drawn, and not by their mean, leaves even light without noise.
    vec3 diffuse = sum.diffuse.a > 1e-3 * sum.weight ? sum.diffuse.rgb / sum.diffuse.a : sum.glossy.rgb / max(sum.glossy.a, 1e-30);
    vec3 glossy = (sum.glossy.rgb + 1e-3 * sum.weight * diffuse) / (sum.glossy.a + 1e-3 * sum.weight);
    // How light and direction go together says how the light changes with the normal.
    vec3 normal = normalize(sum.normal.xyz + 1e-9), lean = 2.0 * (sum.litDirection.xyz - luminanceOf(diffuse) * sum.direction) / max(sum.diffuse.a, 1e-9);
    vec4 layers[gatherLayers];
    layers[diffuseLayer] = vec4(max(diffuse, 0.0), sum.litDirection.w / max(sum.diffuse.a, 1e-9));
    layers[glossyLayer] = vec4(max(glossy, 0.0), 1);
    layers[directLayer] = sum.direct / sum.weight;
    layers[highlightLayer] = vec4(sum.direct.rgb * (sum.normal.w / (sum.weight * luminanceOf(sum.direct.rgb) + 1e-30)), 0);
    layers[leanLayer] = vec4(lean - normal * dot(lean, normal), roughness);
    if (kHistory) {
        vec4 before[gatherLayers] = vec4[](vec4(0), vec4(0), vec4(0), vec4(0), vec4(0));
        float total = addHistory(before, block, own, width), perWeight = 1.0 / max(total, 1e-9);
        float frames = own.seen && total > 0.02 ? min(before[glossyLayer].a * perWeight + 1.0, filtering.mostFrames) : 1.0, kept = 1.0 - 1.0 / frames;
        [[unroll]] for (int layer = 0; layer < gatherLayers; ++layer) layers[layer].rgb = mix(layers[layer].rgb, before[layer].rgb * perWeight, kept);
        layers[diffuseLayer].a = mix(layers[diffuseLayer].a, before[diffuseLayer].a * perWeight, kept);
        layers[glossyLayer].a = frames;
    }
    [[unroll]] for (int layer = 0; layer < gatherLayers; ++layer) imageStore(blended, ivec3(block, layer), layers[layer]);
}
