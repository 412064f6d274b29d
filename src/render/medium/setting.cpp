#include "render/medium/setting.h"

#include <array>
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

shared::ViewData viewDataOf(const Setting& setting, int sample, int earlier, glm::dvec2 jitter) {
    const Viewpoint& eye = setting.viewpoint;
    const glm::dvec2 half = eye.projection == Projection::Equirect ? Vec2(1) : eye.halfExtent();
    shared::ViewData data{
        .rayCentre = eye.forward(),
        .pixelSpread = static_cast<float>(setting.pixelSpread()),
        .rayRight = eye.basis[0] * half.x,
        .near = static_cast<float>(eye.near),
        .rayUp = eye.basis[1] * half.y,
        .far = static_cast<float>(setting.farPlane()),
        .sceneCentre = setting.relative(setting.bounds.centre()),
        .groundY = static_cast<float>(setting.ground.value_or(GroundPlane{}).height - eye.position.y),
        .size = {setting.size.width, setting.size.height},
        .jitter = jitter,
        .random = spreadSample<4>(sample + setting.firstPattern, setting.seed, rootFor4d),
        .sampleWeight = 1.0F / static_cast<float>(earlier + sample + 1),
        // Accumulation filters too, so later samples read sharper mip levels.
        .textureBias = sample == 0 || setting.features.classic != 0 ? 0.0F : -1.0F,
        .groundRadius = static_cast<float>(glm::max(fogReach, 2 * setting.bounds.radius())),
        // Even a full mesh is snapped to a grid finer than the pixels.
        .meshError = setting.fullMeshes ? 0.04F : static_cast<float>(setting.meshError()),
        .rayShift = eye.basis * Vec3(eye.offCentre() * half, 0),
        .skyGlow = static_cast<float>(setting.firmament.glow()),
        .panoramaPart = {eye.offCentre() * eye.span * Vec2(pi, pi / 2), eye.span * Vec2(pi, pi / 2)},
        .columnShift = Vec2(spreadSample<4>(sample - (sample % setting.samplesPerLighting) + setting.firstPattern,
                                            setting.seed, rootFor4d)) -
                       0.5,
    };
    for (std::size_t i = 0; i < setting.beams.size(); ++i) {
        const Beam& beam = setting.beams[i];
        data.beams[i] = {beam.toLight,
                         bodyAngularRadius,
                         beam.illuminance,
                         beam.disc ? 1.0F : 0.0F,
                         {toVector(beam.ambient), 0},
                         {toVector(beam.diffuse), 0},
                         {toVector(beam.specular), 0}};
        data.beamFogGains[static_cast<int>(i)] = static_cast<float>(beam.fogGain);
    }
    return data;
}

}  // namespace

double Setting::pixelSpread() const {
    return (viewpoint.projection == Projection::Equirect ? pi * viewpoint.span.y : 2 * viewpoint.halfExtent().y) /
           size.height;
}

double Setting::meshError() const {
    constexpr std::array byQuality{0.7, 0.4, 0.15};
    // Finer triangles than a draft's would merge in a wireframe.
    return byQuality.at(wireframe ? 0 : static_cast<std::size_t>(quality));
}

double Setting::floor() const {
    if (ground) return ground->height;
    return bounds.empty() ? 0 : bounds.low.y;
}

double Setting::reach() const {
    const Vec3 eye = viewpoint.position;
    double farthest = glm::max(bounds.empty() ? 1 : bounds.farthestFrom(eye), leastReach);
    const double unbounded = glm::distance(eye, bounds.centre()) + fogReach;
    for (const PlacedFog& fog : fogs) {
        farthest = glm::max(farthest, fog.kind == FogKind::Volume ? fog.bounds().farthestFrom(eye) : unbounded);
    }
    return ground ? glm::max(farthest, unbounded) : farthest;
}

Frame::Frame(gpu::Recorder& into, const Setting& of, int sampleIndex, int earlier)
    : recorder(into),
      setting(of),
      sample(sampleIndex),
      jitter(spreadSample<2>(sample, setting.seed, rootFor2d) - 0.5),
      view(gpu::uniform(shared::viewSlot, recorder.uploadUniforms(viewDataOf(setting, sample, earlier, jitter)))) {}

void Frame::compute(const gpu::Shader& shader, const gpu::Bindings& bindings, gpu::Threads threads) const {
    recorder.dispatch(shader, setting.features.constants(), bindings + gpu::Bindings{view}, threads);
}

}  // namespace airlight
