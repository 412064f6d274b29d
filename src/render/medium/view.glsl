// The camera's rays and the frame's parallel lights.
#ifndef VIEW_GLSL
#define VIEW_GLSL

#include "render/medium/features.glsl"
#include "render/medium/frame_data.h"
#include "render/medium/maths.glsl"

layout(binding = viewSlot) uniform ViewBlock { FIRST_UNIFORM ViewData view; };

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

bool firstSample() { return view.sampleWeight == 1.0; }

vec4 accumulated(vec4 mean, vec4 value) { return firstSample() ? value : mean + (value - mean) * view.sampleWeight; }

#define ACCUMULATE(image, texel, value) imageStore(image, texel, accumulated(imageLoad(image, texel), value))

#endif
