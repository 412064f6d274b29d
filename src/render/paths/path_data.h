// Paths of light, traced a wave at a time and a bounce at a time.
#ifndef AIRLIGHT_PATH_DATA_H
#define AIRLIGHT_PATH_DATA_H

#include "render/rays/ray_data.h"

AIRLIGHT_SHARED_BEGIN

// The slots of paths.glsl. 0 and 1 are left to each pass.
const int waveSlot = 2;
const int queuesSlot = 3;
const int raysSlot = 4;
const int pathsSlot = 5;
const int hitsSlot = 6;
const int nextRaysSlot = 7;
const int nextPathsSlot = 8;
const int shadowRaysSlot = 9;
const int unshadowedSlot = 10;
const int visibilitiesSlot = 11;
const int endsSlot = 12;
const int sumsSlot = 13;
const int lightTreeSlot = 14;
const int surroundSlot = 15;

// Each vertex sends one toward a directional light, and one toward a lamp or an emitter.
const int shadowRaysPerPath = 2;

// Queue n holds the paths' segment n. Those that then end in the radiance cache are in this one, plus n.
const int mostSegments = 24;
const int firstEndQueue = mostSegments;
const int queueCount = 2 * mostSegments;

// Bits of a path's flags. Above them is the material of the solid that it is in, or 0.
const int turnsFreely = 1;  // for two segments it scatters in any fog, in place of asking the cache
const int meetsLamps = 2;   // no shadow ray has looked for those with a size
const int isDirect = 4;     // it has turned only to get through glass or water
const int skipsMedium = 8;  // on its first segment, which is the camera's
const int solidShift = 16;

struct PathData {
    vec3 throughput;
    int index;        // in its wave
    float density;    // with which its direction was drawn; 0 if it is as good as a mirror's
    float roughness;  // the most so far
    int flags;
    int seed;
};

// Where a path takes its light from the cache.
struct PathEndData {
    vec3 position;
    int index;
    vec3 normal;
    float unused;
    vec3 weight;
    float unusedToo;
};

struct WaveData {
    vec3 anchor;    // of the light tree, from the camera
    float epsilon;  // metres: what rounding may move a surface by, beside the part that grows with distance
    ivec2 blocks;
    ivec2 blockPick;
    int blockSide;
    int firstBlock;
    int blockCount;
    int pathsPerBlock;
    int pattern;  // counts the samples, and the frames of a moving picture
    int terrainId;
    int segment;
    int lastSegment;  // or the steps of a march
    float survival;   // a path goes on with the odds of its throughput times this
    int sun;          // the beam whose shadow map the rays check, or -1
    int seed;
    int waterMaterial;
    int firstPath ZEROED;  // of those that ride along in the wave of another grid
    int unused[3] ZEROED;
};

// A node of the light tree is two texels: its sphere; and its strength, its range, its second child (the first follows
// it), and for a leaf a lamp's row, or -1 for a point on an emitter. Such a point has two more: its normal and the
// density that weighs it against paths which meet it; and its radiance times the area that it stands for.
const int lightTreeWidth = 1024;

// Layers of the gathered light, at each stage of its filter.
const int diffuseLayer = 0;    // and the mean of one over the rays' lengths
const int glossyLayer = 1;     // and how many frames it is the mean of
const int directLayer = 2;     // from emitters and from lamps without maps; and whether any ray reached the sun
const int leanLayer = 3;       // how the diffuse light changes with the normal; and the roughness
const int highlightLayer = 4;  // the direct light in the glossy lobe
const int gatherLayers = 5;

// The unfiltered light has weights in place of the first two alphas, and these layers too.
const int directionLayer = 3;     // the mean direction, and the roughness
const int litDirectionLayer = 4;  // the same weighted by luminance, and the mean of one over the rays' lengths
const int normalLayer = 5;        // and the luminance of the direct light in the glossy lobe
const int rawLayers = 6;

// Of the shadows of lamps with a size: the diffuse light that got through and that might have, then the glossy light.
const int areaShadowLayers = 4;

struct FilterData {
    ivec2 previousPick;
    float mostFrames;  // of history
    int stride;
    float reach;      // how far it may blur, as a share of the distance to other surfaces
    float leastBlur;  // in folds and corners some blur looks better than all of the noise
    vec2 turn;        // of the taps: a cosine and a sine
};

AIRLIGHT_SHARED_END

#endif
