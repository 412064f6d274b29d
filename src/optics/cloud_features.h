// What is measured round a point of a cloud, to tell how much light has scattered there more than once. C++ and GLSL
// both compile it, since tools/cloud_scattering fits a network to these very numbers.
#ifndef AIRLIGHT_CLOUD_FEATURES_H
#define AIRLIGHT_CLOUD_FEATURES_H

#include "render/shaderlib/shared.h"

AIRLIGHT_SHARED_BEGIN

// Optical depths from the point. But for those toward the light, they count over one cloud's width.
struct CloudSurroundings {
    vec4 lightward;     // within three growing distances, and beyond the last
    vec4 along;         // away from the light, up, down, and on along the view
    vec4 across;        // to the view's side of the light, to the other, and toward the light from over and beside it
    float full;         // of a width at full density
    float reflectance;  // of the whole layer
};

struct CloudFeatures {
    vec4 rows[6];
};

// Level, square to the light, and on the side that the view runs to.
SHARED_FUNCTION vec3 sideOfLight(vec3 toLight, vec3 view) {
    const vec3 side = normalize(vec3(toLight.z, 0.0F, 1e-6F - toLight.x));
    return dot(side, view) < 0.0F ? -side : side;
}

// `cosines` are of the light and the view from the vertical, and between the two. `phase` is its value there.
SHARED_FUNCTION CloudFeatures cloudFeaturesOf(IN(CloudSurroundings) around, vec3 cosines, float g, float phase) {
    const float transport = 1.0F - g;
    const float depth = around.lightward.z + around.lightward.w;
    CloudFeatures features;
    features.rows[0] = log(1.0F + transport * min(around.lightward, 1e3F));
    features.rows[1] = log(1.0F + transport * min(around.along, 1e3F));
    features.rows[2] = log(1.0F + transport * min(around.across, 1e3F));
    features.rows[3] = vec4(cosines.x / sqrt(max(cosines.x, -cosines.x) + 0.02F), cosines.y, cosines.z,
                            sqrt(max(1.0F - cosines.z, 0.0F)));
    features.rows[4] = 0.25F * log(vec4(phase, transport, transport * around.full, min(depth, 1e3F)) + 0.003F);
    features.rows[5] = vec4(exp(vec3(-1.0F, -0.3F, -transport) * depth), around.reflectance);
    return features;
}

AIRLIGHT_SHARED_END

#endif
