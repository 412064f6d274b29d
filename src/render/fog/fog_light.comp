// Marches each column of froxels as far as it sees, and repeats that sum as far as any pixel near it will look.
#version 460
#include "render/fog/ambient.glsl"
#include "render/fog/froxels.glsl"
#include "render/medium/visibility.glsl"
#include "render/sky/aerial.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = 0) uniform sampler2D reach;
layout(binding = 1, rgba32f) uniform writeonly image3D lit;

// The fogs in one slice. All but `depth` and `span` are means, weighted by optical depth.
struct Mixture {
    float depth;
    vec2 span;
    vec3 albedo;
    vec3 emission;
    float anisotropy;
    vec3 beamScattering[maxBeams];
};

// `trace` of every fog is added everywhere, so that a pixel whose fog the columns miss still finds light.
Mixture mixtureOver(Ray ray, vec2 unbounded, vec2 slice, float trace) {
    Mixture sum = Mixture(0.0, slice.yx, vec3(0), vec3(0), 0.0, vec3[](vec3(0), vec3(0), vec3(0), vec3(0)));
    FOR_EACH_FOG(i) {
        vec2 span = slice;
        float depth = fogDepth(fogs[i], ray, unbounded, span);
        sum.span = depth > 0.0 ? vec2(min(sum.span.x, span.x), max(sum.span.y, span.y)) : sum.span;
        depth = min(depth, 1e10) + trace;
        vec3 scattering = depth * fogs[i].albedo;
        sum.depth += depth;
        sum.albedo += scattering;
        sum.emission += depth * fogs[i].emission;
        sum.anisotropy += luminanceOf(scattering) * fogs[i].anisotropy;
        FOR_EACH_BEAM(beam) {
            float toLight = dot(ray.direction, view.beams[beam].toLight);
            sum.beamScattering[beam] += scattering * henyeyGreenstein(toLight, fogs[i].anisotropy);
        }
    }
    sum.span = sum.span.y > sum.span.x ? sum.span : slice;
    sum.anisotropy /= max(luminanceOf(sum.albedo), 1e-35);
    sum.albedo /= sum.depth;
    sum.emission /= sum.depth;
    FOR_EACH_BEAM(beam) sum.beamScattering[beam] /= sum.depth;
    return sum;
}

// Where `share` of the slice's opacity has been passed. In thick fog that is near its front.
float distanceAtOpacity(Mixture fog, float share) {
    float depth = max(fog.depth, 0.01);
    return mix(fog.span.x, fog.span.y, saturate(-log(1.0 - share * opacityOf(depth)) / depth));
}

float meanVisibility(int beam, Ray ray, Mixture fog, float offset) {
    float sum = 0.0;
    for (int tap = 0; tap < grid.shadowTaps; ++tap) {
        sum += lightVisibility(beam, pointOn(ray, distanceAtOpacity(fog, (float(tap) + offset) / float(grid.shadowTaps))));
    }
    return sum / float(grid.shadowTaps);
}

// The shares of a beam that reach the slice, as beamThroughFog() gives them. Through stratified fog the beam's optical
// depth is linear in the view's, so one point fixes the mean over the slice, however steeply the light falls off.
vec2 beamOverSlice(int beam, Ray ray, Mixture fog, vec3 p, float share) {
    if ((kFogKinds & (boxFog | ellipsoidFog)) != 0) return beamThroughFog(beam, p);
    vec3 toLight = view.beams[beam].toLight, up = fogs[0].planes[0].xyz;
    vec2 atPoint = min(opticalDepth(Ray(p, toLight), skyDistance), 1e10);
    vec2 slope = dot(toLight, up) > 0.01 ? -dot(ray.direction, up) / dot(toLight, up) * atPoint / max(atPoint.x, 1e-20) : vec2(0);
    float depth = min(fog.depth, 20.0), passed = -log(1.0 - share * opacityOf(depth));
    vec2 front = max(atPoint - slope * passed, 0.0), back = max(atPoint + slope * (depth - passed), 0.0) + depth;
    vec2 arriving = exp(-min(front, back)) * meanTransmittance(abs(back - front).xyxy).xy / meanTransmittance(depth);
    return vec2(arriving.x, max(arriving.y - arriving.x, 0.0));
}

// The radiance of an opaque bank of this fog.
vec3 bankRadiance(Ray ray, Mixture fog, vec3 p, float share, float offset) {
    float g = fog.anisotropy;
    vec3 radiance = fog.emission + fog.albedo * blurred(ambientRadiance(p), ray.direction, g, g * g);
    FOR_EACH_BEAM(beam) {
        vec2 arriving = beamOverSlice(beam, ray, fog, p, share);
        float visibility = meanVisibility(beam, ray, fog, offset);
        float haloPhase = henyeyGreenstein(dot(ray.direction, view.beams[beam].toLight), g * sqrt(abs(g)));
        radiance += beamIlluminance(beam, p) * (fog.beamScattering[beam] * (arriving.x * visibility) +
                                                fog.albedo * (haloPhase * arriving.y * haloVisibility(visibility, arriving)));
    }
    return radiance;
}

// A column stops at its own surface, so that no light leaks from behind it. At a silhouette it goes on, for the far side.
float columnEnd(ivec2 cell, vec2 screen) {
    float own = texelFetch(distances, clamp(ivec2((0.5 * screen + 0.5) * view.size), ivec2(0), ivec2(view.size) - 1), 0).r;
    float farthest = texelFetch(reach, cell, 0).r;
    return farthest > 1.5 * own ? farthest : own;
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, ivec2(grid.cells)))) return;
    float farthest = 0.0;
    for (int i = 0; i < 9; ++i) {
        farthest = max(farthest, texelFetch(reach, clamp(cell + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(grid.cells) - 1), 0).r);
    }
    int slices = int(min(floor(sliceOfDistance(farthest)) + 2.0, sliceCount()));

    vec2 screen = 2.0 * (vec2(cell) + 0.5 + columnShift()) / grid.cells - 1.0;
    Ray ray = screenRay(screen);
    vec2 unbounded = unboundedSpan(ray);
    float end = columnEnd(cell, screen);
    if (kGround && ray.direction.y < 0.0 && ray.origin.y > view.groundY) end = min(end, (view.groundY - ray.origin.y) / ray.direction.y);
    // Neighbours sample shadows at staggered depths, which filtering then blends.
    float offset = fract(view.random.z + 0.125 + 0.25 * float((2 * cell.x + 3 * (cell.y & 1)) & 3));

    vec4 sum = vec4(0);
    float transmittance = 1.0, near = 0.0;
    int slice = 0;
    for (; slice < slices && near < end && transmittance > 1e-6; ++slice) {
        float far = min(distanceOfSlice(float(slice + 1)), end);
        Mixture fog = mixtureOver(ray, unbounded, vec2(near, far), exp2(60.0 * float(slice) / sliceCount() - 85.0));
        float share = mix(0.001, 0.999, view.random.w), t = distanceAtOpacity(fog, share);
        Haze haze = hazeTo(screen, t);
        vec3 radiance = haze.inscatter + haze.transmittance * bankRadiance(ray, fog, pointOn(ray, t), share, offset);
        vec4 added = transmittance * opacityOf(fog.depth) * vec4(radiance, 1);
        // A slice that is cut short is stretched to its full length, so that interpolating to the cut gives its sum.
        imageStore(lit, ivec3(cell, slice), sum + added / clamp(sliceOfDistance(far) - float(slice), 1e-3, 1.0));
        sum += added;
        transmittance *= exp(-fog.depth);
        near = far;
    }
    for (; slice < slices; ++slice) imageStore(lit, ivec3(cell, slice), sum);
}
