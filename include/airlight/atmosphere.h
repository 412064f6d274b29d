/* Airlight's sky, aerial perspective and fog, as a pass in your own Vulkan renderer. Link airlight::atmosphere.
 *
 * This header is C. Start every struct from zero: zero is the default of each member, and of any that is added later.
 * Airlight records into your command buffers, and never submits or waits. One thread may use an atmosphere at a time.
 *
 * A frame is:   airlightBeginFrame
 *   each view:  airlightPrepareView, your shadows and opaque surfaces, airlightRecordView, your transparent surfaces
 */
#ifndef AIRLIGHT_ATMOSPHERE_H
#define AIRLIGHT_ATMOSPHERE_H

#include <vulkan/vulkan.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, modernize-redundant-void-arg, readability-identifier-naming) */

typedef struct AirlightAtmosphere AirlightAtmosphere;

typedef enum AirlightStatus {
    AIRLIGHT_OK,
    AIRLIGHT_NOT_READY, /* No frame that would answer has finished yet. */
    AIRLIGHT_BAD_INPUT,
    AIRLIGHT_DEVICE_ERROR,
    AIRLIGHT_INTERNAL_ERROR
} AirlightStatus;

/* No device extension is needed. The queue must do both graphics and compute. */
typedef struct AirlightRequirements {
    uint32_t apiVersion;
    VkPhysicalDeviceFeatures features; /* Enable at least these. */
    VkImageUsageFlags colorUsage, depthUsage, shadowUsage;
    VkImageLayout colorLayout; /* Depth and shadow maps may have any layout that can be sampled. */
} AirlightRequirements;

AirlightRequirements airlightRequirements(void);

typedef enum AirlightAxes {
    AIRLIGHT_Y_UP_RIGHT_HANDED, /* glTF and Godot: north is -Z, east +X. */
    AIRLIGHT_Y_UP_LEFT_HANDED,  /* Unity: north is +Z, east +X. */
    AIRLIGHT_Z_UP_RIGHT_HANDED, /* Blender: north is +Y, east +X. */
    AIRLIGHT_Z_UP_LEFT_HANDED   /* Unreal: north is +X, east +Y. */
} AirlightAxes;

typedef struct AirlightHost {
    PFN_vkGetInstanceProcAddr getInstanceProcAddr;
    VkInstance instance;
    VkPhysicalDevice physicalDevice;
    VkDevice device;
    uint32_t framesInFlight; /* 0 is 1. */
    AirlightAxes axes;       /* Every vector and length in this header is in your axes and units. */
    double metresPerUnit;    /* 0 is 1. */
} AirlightHost;

/* Even a failure gives an atmosphere, for airlightError() and airlightDestroy(), unless memory has run out. */
AirlightStatus airlightCreate(const AirlightHost* host, AirlightAtmosphere** atmosphere);

/* All that it recorded must have finished. */
void airlightDestroy(AirlightAtmosphere* atmosphere);

/* Why the last call failed. The text lasts until the next call. */
const char* airlightError(const AirlightAtmosphere* atmosphere);

/* Sets a key of a scene file's [sun], [moon], [sky], [[cloud]], [[fog]] or [classic_fog], or render.quality or
 * render.indirect:
 * airlightSet(a, "fog.0.visibility", "80"). Keys keep a scene file's metres and +Y up. A failure changes nothing. */
AirlightStatus airlightSet(AirlightAtmosphere* atmosphere, const char* key, const char* value);
AirlightStatus airlightSetNumbers(AirlightAtmosphere* atmosphere, const char* key, const double* numbers,
                                  uint32_t count);

/* Takes away "moon", "classic_fog" or a fog such as "fog.1". Later fogs move down. */
AirlightStatus airlightRemove(AirlightAtmosphere* atmosphere, const char* table);

/* Copies a 3D texture for a fog of the kind "volume". X runs fastest, then Y. Null takes it away. */
AirlightStatus airlightSetVolume(AirlightAtmosphere* atmosphere, uint32_t fog, const uint32_t size[3],
                                 const float* densities);

/* Sets sun.azimuth and sun.elevation. */
AirlightStatus airlightAimSun(AirlightAtmosphere* atmosphere, const float toSun[3]);

/* The direction to the sun, and its RGB lux at a position, through the air but not the fog. It needs no frame. */
AirlightStatus airlightGetSun(AirlightAtmosphere* atmosphere, const float position[3], float toSun[3], float lux[3]);

/* Call it once the frame that you began `framesInFlight` calls ago has finished. `seconds` is the wind's clock. */
AirlightStatus airlightBeginFrame(AirlightAtmosphere* atmosphere, double seconds);

/* Matrices are column-major, and end in Vulkan's clip space: (-1, -1) is the image's first texel, and depth runs from 0
 * to 1 in either direction. If you draw with a viewport of negative height, negate the matrix's second row. */
typedef struct AirlightShadowMap {
    float clipFromWorld[16];
    uint32_t layer;
    float region[4]; /* x, y, width and height within an atlas, from 0 to 1. Zeros are the whole layer. */
} AirlightShadowMap;

/* As glTF's punctual lights. */
typedef struct AirlightLamp {
    float position[3];
    float candela[3];
    float direction[3];           /* The way that a spot's light travels. */
    float innerAngle, outerAngle; /* A spot's half-angles in degrees. An outer one of 0 makes a point light. */
    float range;                  /* 0 is unlimited. */
    float radius;
    uint32_t shadowMapCount; /* 0, 1 for a spot, or the 6 faces of a cube along the world's axes, in any order. */
    const AirlightShadowMap* shadowMaps;
} AirlightLamp;

typedef struct AirlightView {
    uint32_t id;   /* Each view keeps tables of its own, until it has gone unused for 256 frames. */
    VkRect2D area; /* Of the colour and depth images. */
    float viewFromWorld[16];
    float clipFromView[16]; /* Perspective or orthographic, centred or not. The far plane may be infinite. */
    double origin[3];       /* Where the origin of these matrices and positions lies, if you move it with the camera. */
    float preExposure;      /* The colour image holds cd/m2 times this. 0 is 1. */
    float boundsLow[3],
        boundsHigh[3]; /* Of all that casts shafts. Zeros are 100 m round the camera, from the ground up. */
    uint32_t sample;   /* Count your frames here if you average them. It turns the fog's pattern. */
    VkBool32 fogOnly;  /* Your picture has its sky and haze already. */

    uint32_t cascadeCount; /* Up to 8, orthographic, finest first. They are the moon's while the sun is down. */
    const AirlightShadowMap* cascades;
    uint32_t lampCount;
    const AirlightLamp* lamps;
} AirlightView;

/* For airlight_atmosphere.glsl. They may change from frame to frame, so write them to that frame's descriptor set. */
typedef struct AirlightResources {
    VkDescriptorBufferInfo light; /* A uniform buffer, ready after airlightPrepareView. */
    VkDescriptorImageInfo fog;    /* A combined image sampler, ready after airlightRecordView. */
} AirlightResources;

/* Both of these record outside a render pass, change the bound compute pipeline and descriptor set, and begin and end
 * with a barrier on all memory. Their command buffers must run in the order of the calls, on one queue. After a failure
 * the commands are still valid. `resources` may be null. */
AirlightStatus airlightPrepareView(AirlightAtmosphere* atmosphere, VkCommandBuffer commands, const AirlightView* view,
                                   AirlightResources* resources);

typedef struct AirlightDepthImage {
    VkImageView view;     /* Of the depth aspect, with one sample. Shadow maps are VK_IMAGE_VIEW_TYPE_2D_ARRAY. */
    VkImageLayout layout; /* Zero is VK_IMAGE_LAYOUT_GENERAL. */
} AirlightDepthImage;

typedef struct AirlightImages {
    VkImageView color; /* Float, linear Rec.709. Where depth is at the far plane it is what lies beyond the air. */
    AirlightDepthImage depth, cascades, lampShadows;
    VkBool32 cascadesReversed, lampShadowsReversed; /* Whether nearer is greater. */
} AirlightImages;

/* Lays the sky, the haze and the fog over the colour image. Its alpha stays. */
AirlightStatus airlightRecordView(AirlightAtmosphere* atmosphere, VkCommandBuffer commands, uint32_t view,
                                  const AirlightImages* images);

/* The light at the camera, through air and fog. The fourth numbers are unused. */
typedef struct AirlightLight {
    float toSun[4], sunLux[4], toMoon[4], moonLux[4];

    /* The cd/m2 of a white matte surface by its normal, without sun and moon, as real spherical harmonics:
     * 0.282095; 0.488603 (y, z, x); 1.092548 (xy, yz); 0.315392 (3zz - 1); 1.092548 xz; 0.546274 (xx - yy). */
    float ambient[9][4];
} AirlightLight;

/* As of the view's newest frame that is known to have finished. */
AirlightStatus airlightGetLight(AirlightAtmosphere* atmosphere, uint32_t view, AirlightLight* light);

/* NOLINTEND(modernize-use-using, modernize-redundant-void-arg, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
