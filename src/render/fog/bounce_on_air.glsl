// How the diffuse light on the air compares with that under a clear sky, on a coarse grid over the froxels.
// It is the whole of a shader but for surroundingsAt(), which comes from a file that is included before it.
#include "render/fog/froxels.glsl"
#include "render/sky/scattering.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba16f) uniform writeonly image3D shares;

vec3 sourceOf(Harmonics light, vec3 direction, AirSample medium) {
    vec2 moments = aerosolMoments();
    return rgbOf(medium.rayleigh) * blurred(light, direction, 0.0, 0.1) + rgbOf(medium.aerosol) * blurred(light, direction, moments.x, moments.y);
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID), size = imageSize(shares);
    if (any(greaterThanEqual(texel, size))) return;
    vec3 place = (vec3(texel) + 0.5) / vec3(size);
    Ray ray = screenRay(2.0 * place.xy - 1.0);
    float t = distanceOfSlice(place.z * sliceCount());
    // A filtered texel stands for the air just over the ground too.
    if (kGround && ray.direction.y < 0.0 && ray.origin.y > view.groundY) t = min(t, 0.99 * (view.groundY - ray.origin.y) / ray.direction.y);
    vec3 p = pointOn(ray, t);
    AirSample medium = airAt(altitudeOf(p));
    Surroundings around = surroundingsAt(p, vec3(0), ambientAt(p, false));
    vec3 fromTable = vec3(0);
    FOR_EACH_BODY(body) {
        vec3 toLight = view.beams[body].toLight;
        fromTable += view.beams[body].illuminance * rgbOf(diffuseSource(LitRay(altitudeOf(p), ray.direction.y, toLight.y, dot(ray.direction, toLight)), medium));
    }
    fromTable = amongClouds(fromTable, p, ray.direction.y, vec4(1), medium);
    // Beyond the probes the light is that of the open, at the scene's altitude, and is held against the same.
    vec3 clear = sourceOf(harmonicsOf(Ambient(vec3(0), skyLight.fromBelow.rgb, 1.0)), ray.direction, medium);
    vec3 share = sourceOf(around.light, ray.direction, medium) / (mix(fromTable, clear, around.rim) + 1e-30);
    // The probes' sky is the scene's, which says nothing of the air far above it.
    float aloft = smoothstep(0.5, 3.0, altitudeOf(p) - max(air.lowHazeTop, air.sceneAltitude));
    imageStore(shares, texel, vec4(kIndirect ? mix(min(share, 4.0), vec3(1), aloft) : vec3(1), 0));
}
