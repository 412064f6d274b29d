// The camera's rays and the frame's parallel lights.
#ifndef VIEW_GLSL
#define VIEW_GLSL

#include "render/shaderlib/constants.h"
#include "render/context/frame_data.h"
#include "render/shaderlib/maths.glsl"

// Loops whose index is a constant in the usual case of one turn. lavapipe reads a uniform at a constant index once,
// and at a loop's index once for each lane.
#define FOR_EACH(index, count, single) \
    for (int turn##index = 0, index = 0; turn##index < (count); ++turn##index, index = (single) ? 0 : turn##index)
#define FOR_EACH_BEAM(beam) FOR_EACH(beam, kBeamCount, kBeamCount == 1)
#define FOR_EACH_BODY(body) FOR_EACH(body, kBodyCount, kBodyCount == 1)

// A long term is not unrolled, and lavapipe works out a loop's body once more if the test is at its top.
#define ADD_OVER_BEAMS(sum, beam, term) \
    if (kBeamCount > 0) { int turn = 0; do { int beam = kBeamCount == 1 ? 0 : turn; sum += term; } while (++turn < kBeamCount); }

#define ORTHOGRAPHIC (kProjection == 1)
#define EQUIRECT (kProjection == 2)

// Of a dispatch of linearThreads().
#define linearThread() int((gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * 64u + gl_LocalInvocationIndex)

struct Ray {
    vec3 origin;
    vec3 direction;
};

vec3 pointOn(Ray ray, float t) { return ray.origin + t * ray.direction; }

// `screen` runs from -1 to 1, rightward and downward.
Ray screenRay(vec2 screen) {
    if (EQUIRECT) {
        vec2 angles = view.panoramaPart.xy + vec2(screen.x, -screen.y) * view.panoramaPart.zw;
        return Ray(vec3(0), (sin(angles.x) * view.rayRight + cos(angles.x) * view.rayCentre) * cos(angles.y) + sin(angles.y) * view.rayUp);
    }
    vec3 offset = view.rayShift + screen.x * view.rayRight - screen.y * view.rayUp;
    return ORTHOGRAPHIC ? Ray(offset, view.rayCentre) : Ray(vec3(0), normalize(view.rayCentre + offset));
}

// Subtracting first keeps the middle of an odd-sized picture at exactly 0.
vec2 screenOf(ivec2 pixel) { return (2.0 * (vec2(pixel) + view.jitter) + 1.0 - view.size) / view.size; }

Ray pixelRay(ivec2 pixel) { return screenRay(screenOf(pixel)); }

// Metres along the view axis for each metre along the ray. A panorama has no axis.
float axialShare(Ray ray) { return EQUIRECT ? 1.0 : dot(ray.direction, view.rayCentre); }

float pixelWidthAt(float t) { return ORTHOGRAPHIC ? view.pixelSpread : view.pixelSpread * t; }

bool isCutAway(vec3 p) { return kSection && p.y > view.sectionY; }

bool isUnderWater(vec3 p) { return kWater && p.y < view.waterY; }

// The near plane may be partly in the water.
bool startsInWater(Ray ray) { return isUnderWater(pointOn(ray, view.near / axialShare(ray))); }

// From either side. It ends where the ground does.
float distanceToWater(Ray ray) {
    float t = (view.waterY - ray.origin.y) / ray.direction.y;
    return kWater && abs(ray.direction.y) > 1e-9 && t > 0.0 && t < view.groundRadius ? t : skyDistance;
}

bool firstSample() { return view.sampleWeight == 1.0; }

vec4 accumulated(vec4 mean, vec4 value) { return firstSample() ? value : mean + (value - mean) * view.sampleWeight; }

#define ACCUMULATE(image, texel, value) imageStore(image, texel, accumulated(imageLoad(image, texel), value))

#endif
