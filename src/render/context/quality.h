// What each quality means. No other file of the renderer asks which one a frame has.
#pragma once

#include <airlight/scene.h>

namespace airlight {

enum class DeviceClass : std::uint8_t { Gpu, GpuWithCpuRays, Cpu };

struct PathBudget {
    int blockSide = 1;  ///< Pixels that share their paths.
    int perBlock = 1;
    int segments = 0;  ///< After so many, a path ends in the cache.

    bool operator==(const PathBudget&) const = default;
};

struct QualitySettings {
    Quality level = Quality::Realtime;  ///< Tells one quality's cached results from another's.

    // The picture
    Size drawnSize{};
    bool tiles = false;  ///< A large one is drawn in them.
    int samples = 1;
    int samplesPerLighting = 1;  ///< That share one lighting of the froxels, and one set of bounce rays.
    int fogOnlySamples = 1;      ///< With no shadows or edges to smooth.
    bool usesHistory = false;    ///< A frame may build on what earlier ones left.

    // Geometry
    std::size_t fullMeshTriangles = 0;  ///< A scene of no more is never simplified.
    double meshError = 0;               ///< How many pixels a simplified level may stray.
    int transparentLayers = 0;

    // Shadows
    int cascadeSide = 0;
    double cascadeRatio = 0;
    double shadowErrorTexels = 0;
    int terrainSweepSide = 0;
    int lampMapSide = 0;
    bool lightsInTurns = false;  ///< Samples share out more lights than can be shadowed at once.

    // Sky
    bool coarseSky = false;
    int airScatteringRounds = 0;
    double leastShaftDepth = 0;  ///< The air's optical depth across a scene, from which it shows shafts.
    bool shaftsInRooms = false;

    // Clouds
    int cloudBlockSide = 1;                  ///< Pixels that share a ray.
    int cloudSteps = 0, cloudLightings = 0;  ///< The most that a ray takes in a layer.
    int cloudFineness = 1;                   ///< Multiplies the steps toward a light.
    int cloudShadowSide = 0;
    int cloudDomeWidth = 0, mirroredDomeWidth = 0;

    // Fog
    int froxelRows = 0, nearSlices = 0, farSlices = 0;
    int shadowTaps = 0, stepsPerSlice = 0, lightSteps = 0;
    float noiseBlur = 0;
    bool marchesPixels = false;
    float leastCoreCells = 0;
    int exactLampFogs = 0, lampFogMapSide = 0;
    int smoothedSamples = 0;  ///< Later ones cancel the pattern of the shadow taps by themselves.

    // Bounced light
    int cacheCells = 0, cacheRays = 0;
    double cacheAngle = 0;        ///< No cell is split that looks narrower.
    bool cacheFitsStill = false;  ///< It is finer in view and round lamps, and follows the fog's noise.
    int blockSide = 1;            ///< Pixels that share one look at it.

    // Paths. Without them, surfaces take their bounced light from the cache.
    bool tracesPaths = false;
    PathBudget outdoors{}, indoors{};  ///< In a room nearly all light has bounced, many times.
    int pathsPerWave = 0;
    float pathSurvival = 1;  ///< A path goes on with the odds of its throughput times this.
    int filterLevels = 0;
    float filterReach = 0;   ///< As a share of the distance to other surfaces.
    bool denoises = false;   ///< The finished mean, by its own variance.
    int fogCheckBlocks = 0;  ///< From which paths check the cache's light in fog. Indoors, unless it fits a still.
    int reflectionBlockSide = 1, reflectionSegments = 0;
    int glassSegments = 0;  ///< In their place, where light bends.
    int areaShadowBlockSide = 1;
    int waterSteps = 0;  ///< Along a pixel's ray under water.

    bool operator==(const QualitySettings&) const = default;
};

/// `tile` is the size of the part of the picture that is drawn at once, if that is not all.
QualitySettings qualityOf(const RenderSettings& render, DeviceClass device, std::optional<Size> tile = {});

}  // namespace airlight
