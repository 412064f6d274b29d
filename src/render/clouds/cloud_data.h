// The clouds as their passes read them.
#ifndef AIRLIGHT_CLOUD_DATA_H
#define AIRLIGHT_CLOUD_DATA_H

#include "optics/cloud_shape.h"
#include "render/sky/sky_data.h"

AIRLIGHT_SHARED_BEGIN

UNIFORM_BLOCK(CloudLayerData, 0) {
    FIRST_UNIFORM CloudShape shape;
    int steps;
    int lightings;
    int fineness;
    float billowSlope;  // of the depth, per metre
}
BLOCK_INSTANCE(layer);

// Sources of diffuse light: the beams, and then these.
const int cloudSkySource = maxBeams;
const int cloudBelowSource = maxBeams + 1;

// Irradiance at one height, for a unit from each source.
struct CloudLevelData {
    vec4 down[maxBeams + 2];
    vec4 up[maxBeams + 2];
    float height;
    float open;  // the share of the sky overhead that is clear
    vec2 unused;
};

struct CloudColumnData {
    CloudLevelData levels[cloudLevels];
    vec4 planetAlbedo;  // with the air under the clouds, and the share of that air in sunlight
    vec3 airAlbedo;     // of the air over them
    float litHeight;    // where most of the beams' light is scattered
};

AIRLIGHT_SHARED_END

#endif
