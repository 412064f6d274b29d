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

/* A part of a VkDeviceMemory, for one buffer or image. */
typedef struct AirlightMemory {
    VkDeviceMemory memory;
    VkDeviceSize offset;
    void* mapped; /* The address of `offset`, for as long as it lives, if it had to be host-visible. */
    void* handle; /* Yours, such as a VmaAllocation. */
} AirlightMemory;

typedef struct AirlightMemoryRequest {
    VkMemoryRequirements requirements;
    VkMemoryPropertyFlags required, preferred;
    VkBool32 isImage; /* Of optimal tiling. Otherwise it is a buffer. */
} AirlightMemoryRequest;

/* Give both functions or neither. Without them, each buffer and image has a vkAllocateMemory of its own. */
typedef struct AirlightAllocator {
    void* user;
    VkResult (*allocate)(void* user, const AirlightMemoryRequest* request, AirlightMemory* memory);
    void (*release)(void* user, const AirlightMemory* memory);
} AirlightAllocator;

typedef struct AirlightHost {
    PFN_vkGetInstanceProcAddr getInstanceProcAddr;
    VkInstance instance;
    VkPhysicalDevice physicalDevice;
    VkDevice device;
    uint32_t framesInFlight; /* 0 is 1. */
    AirlightAxes axes;       /* Every vector and length in this header is in your axes and units. */
    double metresPerUnit;    /* 0 is 1. */

    /* These three are optional, and must outlive the atmosphere. */
    AirlightAllocator allocator;
    const VkAllocationCallbacks* allocationCallbacks; /* Go to Vulkan with every object. */
    VkPipelineCache pipelineCache;                    /* Every pipeline is compiled through it. */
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

/* The direction to the sun, and its RGB lux at a position, through the air and the clouds but not the fog.
 * It needs no frame. */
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

/* Your own ambient light, which then lights the fog and the haze in place of the open sky. Indoors it is needed.
 * It is a grid of probes whose outermost lie on the faces of a box. They hold for one cell beyond it, and over the
 * next they fade into the light of the open. */
typedef struct AirlightProbeGrid {
    uint32_t size[3];      /* Up to 128 along a side, and 262,144 in all. */
    float low[3], high[3]; /* If they are equal, the first probe holds everywhere. */

    /* 36 numbers for each probe, as AirlightLight.ambient: all light but that which comes straight from the sun, the
     * moon and the view's lamps. X runs fastest, then Y. They are copied. */
    const float* probes;
} AirlightProbeGrid;

/* A cube map of yours, to be filled with the sky, clouds, fog and ground round the camera, without the sun's disc. It
 * gets cd/m2 times the pre-exposure. Level n is blurred by the GGX lobe of roughness n / (levelCount - 1). */
typedef struct AirlightSkyCube {
    uint32_t side, levelCount; /* Each level has half the side of the one before. */

    /* A VK_IMAGE_VIEW_TYPE_2D_ARRAY of each level's six faces: float, for storage, in VK_IMAGE_LAYOUT_GENERAL. */
    const VkImageView* levels;
} AirlightSkyCube;

/* An image of yours, to be filled with the share of the sun that the clouds let through, or of the moon while the sun
 * is down. A texel holds it for the point that `clipFromWorld` takes there at a depth of one half, so a cascade's
 * matrix will do. The light block's lux then leave the clouds out. */
typedef struct AirlightCloudShadowMap {
    VkImageView image; /* 2D, float or UNORM, for storage, in VK_IMAGE_LAYOUT_GENERAL. */
    VkExtent2D size;
    float clipFromWorld[16];
} AirlightCloudShadowMap;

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

    /* Each may be null. airlightPrepareView fills the last two. */
    const AirlightProbeGrid* ambient;
    const AirlightSkyCube* skyCube;
    const AirlightCloudShadowMap* cloudShadows;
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

/* The sun gizmo: the pointer and keys go in, and a direction and lines to draw come out. It needs no device and no
 * atmosphere. Times are seconds on any steady clock. A call with a null or a number that is not finite does nothing,
 * and gives AIRLIGHT_BAD_INPUT. */
typedef struct AirlightGizmo AirlightGizmo;

typedef enum AirlightGizmoModifier {
    AIRLIGHT_GIZMO_FINE = 1, /* A tenth of the speed. */
    AIRLIGHT_GIZMO_SNAP = 2  /* To 5 degrees, or to 1 if fine. */
} AirlightGizmoModifier;

/* The camera's orientation, and the viewport in pixels. */
typedef struct AirlightGizmoView {
    float right[3], up[3], forward[3];
    float width, height;
    float pixelRatio; /* Pixels for each device-independent one. 0 is 1. */
} AirlightGizmoView;

typedef struct AirlightGizmoState {
    float toSun[3];
    float azimuth, elevation; /* Degrees, clockwise from north and up from the horizon. */
    VkBool32 dragging;
    float opacity; /* It fades after a drag. Keep drawing until this is 0. */
} AirlightGizmoState;

/* In pixels from the viewport's top left. Draw them in order, anti-aliased and with round ends, after tone mapping. */
typedef struct AirlightGizmoLine {
    float from[2], to[2];
    float width;
    float color[4]; /* Linear, and not premultiplied. */
} AirlightGizmoLine;

AirlightStatus airlightGizmoCreate(AirlightAxes axes, AirlightGizmo** gizmo);
void airlightGizmoDestroy(AirlightGizmo* gizmo);

/* Starts a drag from this direction. */
AirlightStatus airlightGizmoBegin(AirlightGizmo* gizmo, const float toSun[3]);

/* During a drag, the pointer's travel in device-independent pixels: right turns the sun clockwise, and up raises it. */
AirlightStatus airlightGizmoMove(AirlightGizmo* gizmo, double right, double down, uint32_t modifiers);

/* Puts the tail of the gizmo's arrow under a pixel. */
AirlightStatus airlightGizmoPoint(AirlightGizmo* gizmo, const AirlightGizmoView* view, double x, double y,
                                  uint32_t modifiers);

/* Steps of a degree, for the arrow keys. */
AirlightStatus airlightGizmoNudge(AirlightGizmo* gizmo, int32_t clockwise, int32_t upward, uint32_t modifiers);

/* Builds up "AZIMUTH,ELEVATION". A backspace takes a character back. */
AirlightStatus airlightGizmoType(AirlightGizmo* gizmo, char character);

/* Ends the drag. If `cancel` is true, the sun goes back to where it began. */
AirlightStatus airlightGizmoEnd(AirlightGizmo* gizmo, double now, VkBool32 cancel);

AirlightStatus airlightGizmoGetState(const AirlightGizmo* gizmo, double now, AirlightGizmoState* state);

/* The gizmo and its readout of `lux`, with their opacity applied. The lines last until the next call of this. */
AirlightStatus airlightGizmoDraw(AirlightGizmo* gizmo, const AirlightGizmoView* view, double lux, double now,
                                 const AirlightGizmoLine** lines, uint32_t* lineCount);

/* NOLINTEND(modernize-use-using, modernize-redundant-void-arg, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
