// Running means of the gathered light over a still's samples.
#ifndef AIRLIGHT_DENOISE_DATA_H
#define AIRLIGHT_DENOISE_DATA_H

#include "render/shaderlib/shared.h"

AIRLIGHT_SHARED_BEGIN

const int momentsSlot = 63;

const int reflectedMoment = 0;  // the light that a surface reflects; and its luminance squared, over the albedo's
const int albedoMoment = 1;     // what reflects it
const int normalMoment = 2;     // and one over the distance
const int momentCount = 3;

struct DenoiseData {
    int stride;
    float lightings;  // that the means are of
    vec2 unused;
};

AIRLIGHT_SHARED_END

#endif
