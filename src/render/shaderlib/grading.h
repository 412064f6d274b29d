// The grade of exposed, linear light, before its tone map. C++ and GLSL both compile it.
#ifndef AIRLIGHT_GRADING_H
#define AIRLIGHT_GRADING_H

#include "render/shaderlib/shared.h"

AIRLIGHT_SHARED_BEGIN

struct GradeData {
    float contrast;
    float saturation;
    float tint;
    float highlights;
    float shadows;
    float vignette;
    vec2 unused;
};

// `uv` runs from 0 to 1 across the picture.
SHARED_FUNCTION vec3 graded(vec3 color, GradeData grade, vec2 uv) {
    const vec3 weights = vec3(0.2126F, 0.7152F, 0.0722F);
    const vec3 tint = exp2(grade.tint * vec3(0.25F, -0.25F, 0.25F));
    const float outward = 2.0F * dot(uv - 0.5F, uv - 0.5F);
    color *= tint * ((1.0F - (grade.vignette * outward * outward * (2.0F - outward))) / dot(tint, weights));
    const float luminance = dot(color, weights);
    const float stops = log2(max(luminance, 1e-9F) / 0.18F);
    // Each of the two comes in over three stops, which keeps the order of tones up to a setting of two.
    const float reach = min(max(stops, -stops) / 3.0F, 1.0F);
    const float lift = reach * reach * (3.0F - (2.0F * reach)) * (stops > 0.0F ? grade.highlights : grade.shadows);
    const float gain = exp2(min(((stops + lift) * grade.contrast) - stops, 30.0F));
    return gain * max(mix(vec3(luminance), color, grade.saturation), vec3(0.0F));
}

AIRLIGHT_SHARED_END

#endif
