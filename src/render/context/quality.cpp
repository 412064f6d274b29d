#include "render/context/quality.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace airlight {
namespace {

double pixelsIn(Size size) { return 1.0 * size.width * size.height; }

Size shrunkTo(Size size, double pixels) {
    const double scale = std::min(std::sqrt(pixels / pixelsIn(size)), 1.0);
    const auto scaled = [&](int side) { return std::max(1, static_cast<int>(std::lround(side * scale))); };
    return {scaled(size.width), scaled(size.height)};
}

}  // namespace

QualitySettings qualityOf(const RenderSettings& render, DeviceClass device, std::optional<Size> tile) {
    const Quality level = std::min(render.quality, Quality::Final);
    const auto by = [&]<class T>(T draft, T realtime, T final) {
        return std::array{draft, realtime, final}.at(static_cast<std::size_t>(level));
    };
    const bool cpu = device == DeviceClass::Cpu;
    const Size whole = by(shrunkTo(render.size, cpu ? 480 * 270 : 1920 * 1080), render.size, render.size);
    const Size size = tile.value_or(whole);
    const int rows = std::max(size.width * 9 / 16, size.height);
    // In a large still, what varies from sample to sample is hard to see, so a CPU takes half as many.
    const bool halves = cpu && pixelsIn(render.size) > 960 * 540;
    const bool sharesLighting = halves && !render.samples;
    // A thumbnail cannot show what a whole cache holds, but under a quarter of one lets daylight through walls.
    const double cacheShare = std::clamp(pixelsIn(whole) / (320 * 180), 0.25, 1.0);
    const double thumbnails = std::sqrt(pixelsIn(size) / (320 * 180));
    const auto rounded = [](double value, int most) {
        return std::clamp(static_cast<int>(std::lround(value)), 1, most);
    };

    const bool slowRays = device != DeviceClass::Gpu;
    const double paths = slowRays ? by(0, 36'864, 230'400) : by(0, 230'400, 2'100'000);
    const auto budgetOf = [&](double count, int segments) {
        const double pixelsPerPath = pixelsIn(size) / std::max(count, 1.0);
        const int side = rounded(std::sqrt(pixelsPerPath), 64);
        return PathBudget{side, rounded(side * side / pixelsPerPath, 4), segments};
    };

    // clang-format off
    return {
        .level = level,
        //                           draft       realtime    final
        .drawnSize           = size,
        .tiles               = by(false,      true,       true),
        .samples             = render.samples.value_or(
                               by(1,          16,         halves ? 12 : 24)),
        .samplesPerLighting  = by(1,          1,          sharesLighting ? 2 : 1),
        .fogOnlySamples      = by(1,          1,          6),
        .usesHistory         = by(false,      true,       false),

        .fullMeshTriangles   = by(0UL,        50'000UL,   200'000UL),
        // Finer triangles than a draft's would merge in a wireframe.
        .meshError           = render.wireframe ? 0.7 :
                               by(0.7,        0.4,        0.15),
        .transparentLayers   = by(3,          8,          16),

        .cascadeSide         = by(rows > 900 ? 1024 : (rows > 128 ? 512 : 256),
                                              std::clamp(512 * ((rows + 180) / 360), 1024, 2048),
                                                          rows > 900 ? 4096 : 1536),
        .cascadeRatio        = by(7.0,        3.0,        3.0),
        .shadowErrorTexels   = by(2.0,        0.5,        0.5),
        .terrainSweepSide    = by(512,        1024,       2048),
        .lampMapSide         = by(256,        512,        1024),
        .lightsInTurns       = by(false,      false,      true),

        .coarseSky           = by(true,       false,      false),
        .airScatteringRounds = by(1,          3,          3),
        .leastShaftDepth     = by(0.05,       0.05,       0.002),
        .shaftsInRooms       = by(false,      true,       true),

        .cloudBlockSide      = cpu ? by(3,    rounded(2 + thumbnails / 2, 64), rounded(1.5 + thumbnails / 3, 64))
                                   : by(3,    rounded(thumbnails / 2.4, 64), 1),
        .cloudSteps          = by(48,         cpu ? 72 : 96, 192),
        .cloudLightings      = by(2,          3,          4),
        .cloudFineness       = by(1,          1,          2),
        .cloudShadowSide     = cpu ? by(96,   192,        512) : by(256, 512, 1024),
        .cloudDomeWidth      = by(48,         96,         192),
        .mirroredDomeWidth   = cpu ? by(128,  256,        rounded(2 * thumbnails, 8) * 128) : by(256, 768, 2048),

        .froxelRows          = by(std::clamp(size.height / 8, rows > 128 ? 26 : 18, 45),
                                              std::clamp(size.height * 3 / 40, 54, 135),
                                                          std::clamp(size.height / 8, sharesLighting ? 90 : 120, 180)),
        .nearSlices          = by(20,         44,         52),
        .farSlices           = by(8,          12,         12),
        .shadowTaps          = by(2,          2,          2),
        .stepsPerSlice       = by(2,          3,          16),
        .lightSteps          = by(3,          5,          8),
        .noiseBlur           = by(1.0F,       0.7F,       0.2F),
        .marchesPixels       = by(false,      false,      true),
        .leastCoreCells      = by(1.5F,       1.5F,       3.0F),
        .exactLampFogs       = by(1,          1,          4),
        .lampFogMapSide      = by(32,         32,         128),
        .smoothedSamples     = by(3,          3,          0),

        .cacheCells          = static_cast<int>(cacheShare *
                               by(1200,       8000,       14'000)),
        .cacheRays           = static_cast<int>(cacheShare *
                               by(80'000,     1'000'000,  2'000'000)),
        .cacheAngle          = by(0.1,        0.03,       0.02),
        .cacheFitsStill      = by(false,      false,      true),
        .blockSide           = rounded(3 * thumbnails, 4),
        .tracesPaths         = by(false,      true,       true),
        .outdoors            = budgetOf(paths,
                               by(0,          4,          12)),
        .indoors             = budgetOf(slowRays ? 3.5 * paths : paths,
                               by(0,          12,         24)),
        .pathsPerWave        = slowRays ? 65'536 : 1'100'000,
        .pathSurvival        = by(0.0F,       1.0F,       2.0F),
        .filterLevels        = by(0,          2,          1),
        .filterReach         = by(0.0F,       0.3F,       0.1F),
        .denoises            = by(false,      false,      true),
        .fogCheckBlocks      = by(0,          32 * 18,    64 * 36),
        .reflectionBlockSide = by(1,          slowRays ? rounded(thumbnails / 2, 64) : rounded(thumbnails / 8, 64),
                                                          1),
        .reflectionSegments  = by(1,          2,          6),
        .glassSegments       = by(4,          7,          14),
        .areaShadowBlockSide = rounded(thumbnails / (slowRays ? 2 : 8), 64),
        .waterSteps          = by(6,          8,          8),
    };
    // clang-format on
}

}  // namespace airlight
