#include "reference/screen_fog.h"

#include "core/color.h"
#include "reference/directions.h"
#include "scene/daylight.h"

namespace airlight::reference {
namespace {

/// The mean of the clear sky, just over the horizon.
double horizonLuminance(const PathScene& world) {
    constexpr std::uint32_t samples = 8192;
    const Vec3 eye(0, world.flatScene.bounds.centre().y + 1, 0);
    Scene open;
    open.render = world.scene.render;
    open.sky = world.scene.sky;
    open.place = Place{.altitude = altitudeOf(world.scene), .north = northOf(world.scene)};
    open.camera.position = eye;
    open.camera.lookAt = eye + Vec3(1, 0, 0);
    AssetLibrary library;
    PathScene sky(open, library);
    sky.beams = world.beams;
    for (DirectionalLight& beam : sky.beams) beam.disc = false;
    const Guide unguided;
    double sum = 0;
    for (std::uint32_t i = 0; i < samples; ++i) {
        Sampler sampler(0, i);
        const PathResult path = tracePath(sky, {eye, directionOf({360 * sampler.pair(Sampler::Use::Pixel).x, 1.4})}, 0,
                                          Vec3(0), {unguided}, sampler);
        sum += luminanceOf(path.behind + path.inscatter);
    }
    return sum / samples;
}

}  // namespace

ScreenFog::ScreenFog(const PathScene& world) : eye_(world.eye), fog_(world.scene.classicFog) {
    if (fog_ && fog_->hidden) fog_.reset();
    if (fog_ && !fog_->luminance) fog_->luminance = horizonLuminance(world);
}

double ScreenFog::survivingShare(const Ray& ray, double distance) const {
    const ClassicFog& fog = *fog_;
    if (distance == infinity && !fog.sky) return 1;
    const double length = distance == infinity ? fogReach : distance;
    const Vec2 depths = fog.height - ray.origin.y - Vec2(0, length * ray.direction.y);
    const double deepest = glm::max(glm::max(depths.x, depths.y), 0.0);
    const bool crosses = depths.x * depths.y < 0;
    const double meanDepth =
        crosses ? squared(deepest) / (2 * std::abs(depths.x - depths.y)) : glm::max(depths.x + depths.y, 0.0) / 2;
    const double axial =
        fog.radial || eye_.projection == Projection::Equirect ? 1 : glm::dot(ray.direction, eye_.forward());
    const double x =
        glm::max((length * ((fog.distance ? axial : 0) + (fog.heightDensity * meanDepth))) - fog.startDistance, 0.0);
    if (fog.mode == ClassicFogMode::Linear) return glm::clamp((fog.end - x) / (fog.end - fog.start), 0.0, 1.0);
    return std::exp(-std::pow(fog.density * x, fog.mode == ClassicFogMode::Exp ? 1 : 2));
}

void ScreenFog::cover(PathResult& path, const Ray& fromCamera) const {
    if (!fog_) return;
    const double share = survivingShare(fromCamera, path.distance);
    path.behind *= share;
    path.sources *= share;
    path.transmittance *= share;
    path.inscatter = glm::mix(toVector(fog_->color) * *fog_->luminance, path.inscatter, share);
}

}  // namespace airlight::reference
