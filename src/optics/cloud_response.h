// The light that scatters at a point of a cloud, from what is round it. C++ and GLSL both compile it.
#ifndef AIRLIGHT_CLOUD_RESPONSE_H
#define AIRLIGHT_CLOUD_RESPONSE_H

#include "optics/cloud_features.h"

AIRLIGHT_SHARED_BEGIN

#include "optics/cloud_network.h"

struct CloudResponse {
    float multiple;   // the radiance for a lux of the light, less what scatters only here
    float upward;     // the share of even light from all round that comes from above
    float lightward;  // how that light leans toward the light's side
};

SHARED_FUNCTION CloudResponse cloudResponseOf(IN(CloudSurroundings) around, vec3 cosines, float g, float phase) {
    // The network knows no others.
    cosines.x = max(cosines.x, -0.05F);
    const vec4 found = cloudNetwork(cloudFeaturesOf(around, cosines, clamp(g, -0.3F, 0.92F), phase));
    CloudResponse response;
    response.multiple = exp(min(found.x, 3.0F));
    response.upward = 1.0F / (1.0F + exp(-found.y));
    response.lightward = clamp(found.z, -1.0F, 1.0F);
    return response;
}

AIRLIGHT_SHARED_END

#endif
