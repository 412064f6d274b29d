#include "render/context/pass_context.h"

#include <algorithm>
#include <cmath>

namespace airlight {
namespace {

/// Sample 0 is the centre. Later ones step by irrational strides (Roberts 2018), so that they spread evenly, and to
/// either side in turn, so that their mean stays there.
template <int Dimensions>
glm::vec<Dimensions, double> spreadSample(int sample, int seed, double root) {
    glm::vec<Dimensions, double> point(0.5);
    const int pair = (sample + 1) / 2;
    const double index = sample == 0 ? 0 : (sample % 2 == 0 ? -1 : 1) * (pair + (4099.0 * seed));
    for (int axis = 0; axis < Dimensions; ++axis) point[axis] = glm::fract(0.5 + (index / std::pow(root, axis + 1)));
    return point;
}

// The roots of x^3 = x + 1 and x^5 = x + 1.
constexpr double rootFor2d = 1.324717957244746;
constexpr double rootFor4d = 1.167303978261419;

Vec2 jitterOf(const FrameParams& params, int sample) { return spreadSample<2>(sample, params.seed, rootFor2d) - 0.5; }

shared::ViewData viewDataOf(const FrameParams& params, int sample, int earlier, Vec3 origin, Vec2 jitter) {
    const Viewpoint& eye = params.viewpoint;
    const glm::dvec2 half = eye.projection == Projection::Equirect ? Vec2(1) : eye.halfExtent();
    shared::ViewData data{
        .rayCentre = eye.forward(),
        .pixelSpread = static_cast<float>(params.pixelSpread()),
        .rayRight = eye.basis[0] * half.x,
        .near = static_cast<float>(eye.near),
        .rayUp = eye.basis[1] * half.y,
        .far = static_cast<float>(params.farPlane()),
        .sceneCentre = params.bounds.centre() - origin,
        .groundY = static_cast<float>(params.ground.value_or(GroundPlane{}).height - origin.y),
        .size = {params.size.width, params.size.height},
        .jitter = jitter,
        .random = spreadSample<4>(sample + params.firstPattern, params.seed, rootFor4d),
        .sampleWeight = 1.0F / static_cast<float>(earlier + sample + 1),
        // Accumulation filters too, so later samples read sharper mip levels.
        .textureBias = sample == 0 || params.classic ? 0.0F : -1.0F,
        .groundRadius = static_cast<float>(glm::max(fogReach, 2 * params.bounds.radius())),
        // Even a full mesh is snapped to a grid finer than the pixels.
        .meshError = params.fullMeshes ? 0.04F : static_cast<float>(params.quality.meshError),
        .rayShift = eye.basis * Vec3(eye.offCentre() * half, 0),
        .skyGlow = static_cast<float>(params.nightSky.glow()),
        .panoramaPart = {eye.offCentre() * eye.span * Vec2(pi, pi / 2), eye.span * Vec2(pi, pi / 2)},
        .columnShift = Vec2(spreadSample<4>(sample - (sample % params.quality.samplesPerLighting) + params.firstPattern,
                                            params.seed, rootFor4d)) -
                       0.5,
        .waterY = params.water ? static_cast<float>(params.water->height - origin.y) : 0,
        .cloudBlockSide = static_cast<float>(params.quality.cloudBlockSide),
        .cloudRay = (jitter + 0.5) * static_cast<double>(params.quality.cloudBlockSide),
        .sectionY = params.section ? static_cast<float>(*params.section - origin.y) : 0,
    };
    for (std::size_t i = 0; i < params.beams.size(); ++i) {
        const DirectionalLight& beam = params.beams[i];
        data.beams[i] = {beam.toLight,
                         bodyAngularRadius,
                         beam.illuminance,
                         beam.disc ? 1.0F : 0.0F,
                         {toVector(beam.ambient), 0},
                         {toVector(beam.diffuse), 0},
                         {toVector(beam.specular), 0}};
        data.beamHeights[static_cast<int>(i)] = static_cast<float>(beam.toLight.y);
        data.beamShadows[static_cast<int>(i)] = beam.shadows ? 1 : 0;
        data.beamFogGains[static_cast<int>(i)] = static_cast<float>(beam.fogGain);
    }
    return data;
}

template <class Source>
bool hasClassicColors(const Source& light) {
    return light.ambient != Color::grey(0) || light.diffuse != Color{} || light.specular != Color{};
}

bool hasClassicLights(const FrameParams& params) {
    return std::ranges::any_of(params.beams, hasClassicColors<DirectionalLight>) ||
           std::ranges::any_of(params.lamps, [](const Light& lamp) {
               return hasClassicColors(lamp) || lamp.attenuation || lamp.spotExponent;
           });
}

}  // namespace

gpu::Args viewFrom(const FrameParams& params, Vec3 origin) {
    using namespace gpu;
    using namespace shared;
    return {uniforms(viewSlot, viewDataOf(params, 0, 0, origin, Vec2(0))),
            constant(kProjection, static_cast<int>(params.viewpoint.projection)),
            constant(kBodyCount, params.bodyCount()),
            constant(kBeamCount, static_cast<int>(params.beams.size())),
            constant(kAir, params.hasAir()),
            constant(kPanorama, params.panorama != nullptr),
            constant(kGround, params.ground.has_value()),
            constant(kLayers, params.layers),
            constant(kIndirect, params.indirect),
            constant(kProbes, params.usesCache),
            constant(kCoarseSky, params.quality.coarseSky),
            constant(kMarchesPixels, params.quality.marchesPixels),
            constant(kClassic, params.classic),
            constant(kClassicLights, hasClassicLights(params)),
            constant(kHostShadows, params.hostShadows),
            constant(kFogOnly, params.fogOnly),
            constant(kWater, params.water.has_value()),
            constant(kSection, params.section.has_value()),
            constant(kClouds, !params.clouds.empty()),
            constant(kShadowCatcher, params.catchesShadows)};
}

PassContext::PassContext(gpu::Graph& into, const FrameParams& of, int sampleIndex, int earlier, int frame)
    : graph(into),
      params(of),
      sample(sampleIndex),
      frameNumber(frame),
      jitter(jitterOf(params, sample + frame)),
      view(viewFrom(params, params.viewpoint.position)),
      steadyView(view) {
    view.front() =
        gpu::uniforms(shared::viewSlot, viewDataOf(params, sample, earlier, params.viewpoint.position, jitter));
}

glm::ivec2 pickInBlock(int side, int turn) {
    return glm::fract(0.5 + static_cast<double>(turn) * Vec2(std::numbers::phi, std::numbers::sqrt2)) *
           static_cast<double>(side);
}

gpu::Threads linearThreads(std::size_t count) {
    constexpr std::size_t groupsPerRow = 1024;
    const std::size_t groups = std::max<std::size_t>((count + 63) / 64, 1);
    const std::size_t rows = (groups + groupsPerRow - 1) / groupsPerRow;
    return {8 * static_cast<int>((groups + rows - 1) / rows), 8 * static_cast<int>(rows)};
}

}  // namespace airlight
