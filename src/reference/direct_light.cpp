#include "reference/direct_light.h"

namespace airlight::reference {
namespace {

using Use = Sampler::Use;

/// The keys by which a light departs from physics.
struct Manner {
    Color diffuse{}, specular{};
    double fogGain = 1;
    bool shadows = true;
    bool classic = false;
    bool findable = true;  ///< By a path that glass has bent.
};

template <class Source>
Manner mannerOf(const Source& light) {
    return {light.diffuse, light.specular, light.fogGain, light.shadows, true, false};
}

/// Luminance for each lux, after all that lies in the way. `density` is that of the light's own sample, or infinite
/// if a path could not find the light by itself.
Vec3 arriving(const PathScene& world, const Scatterer& at, Vec3 toLight, double distance, double density,
              const Manner& manner, Sampler& sampler) {
    bool shadows = manner.shadows;
    if (at.wraps && manner.classic) {
        shadows = shadows && sampler.random() < glm::smoothstep(0.0, 0.35, glm::dot(at.point->normal, toLight));
    } else if (glm::dot(at.normal(), toLight) < 0) {
        return Vec3(0);
    }
    if (!manner.findable && at.bsdf != nullptr && at.bsdf->bends()) {
        const bool behind = glm::dot(at.point->normal, toLight) < 0;
        const bool inside = at.point->surface->refracts() && !at.point->front;
        if (behind ? !at.seesThroughGlass : inside && !world.isWater(*at.point)) return Vec3(0);
        if (behind) density = infinity;
    }
    // Indoors most lights are hidden, so this comes first.
    const Ray ray{at.originToward(toLight), toLight};
    const double clear = world.clouds.transmittance(ray, distance, at.diffuse, sampler);
    if (clear == 0) return Vec3(0);
    // The ground and its fog are flat, and would hide a sun that a cloud still sees over the planet's edge.
    const bool overHorizon = at.cloud != nullptr && world.air && distance == infinity && toLight.y < 0;
    const auto [left, unbent] =
        overHorizon ? Transmittance{Vec3(1)} : world.transmittance(ray, distance, shadows, manner.findable, sampler);
    const Vec3 passing = left * clear;
    if (largest(passing) <= 0) return Vec3(0);
    const Reflection reflection = at.classic && manner.classic ? at.bsdf->classicToward(toLight) : at.toward(toLight);
    const Vec3 response = at.fog != nullptr ? reflection.diffuse * manner.fogGain
                                            : reflection.diffuse * toVector(manner.diffuse) +
                                                  reflection.specular * toVector(manner.specular);
    // A path that goes on cannot tell a light that ignores shadows from one that is hidden.
    if (!manner.shadows || unbent || density == infinity) return response * passing;
    return response * passing * misWeight(density, reflection.density + at.guideDensityToward(toLight));
}

Vec3 ambientColorOf(const SurfacePoint& point) {
    const Material& material = point.surface->material;
    return toVector(material.ambient.value_or(material.baseColor)) * point.color / pi;
}

/// It bends at the mean surface, and the waves gather it.
Vec3 throughWater(const PathScene& world, const DirectionalLight& beam, Vec3 toLight, const Scatterer& at,
                  Sampler& sampler) {
    if (toLight.y <= 0) return Vec3(0);
    const Vec3 bent = -glm::refract(-toLight, Vec3(0, 1, 0), 1 / waterIndex);
    const double length = (world.water->height - at.position.y) / bent.y;
    const Vec3 below = arriving(world, at, bent, length * (1 - 1e-6), infinity, mannerOf(beam), sampler);
    if (largest(below) <= 0) return Vec3(0);
    Vec3 entry = at.position + length * bent;
    entry.y = world.water->height + 1e-6;
    return below * world.clouds.transmittance({entry, toLight}, infinity, at.diffuse, sampler) *
           world.transmittance({entry, toLight}, infinity, beam.shadows, false, sampler).share *
           ((1 - dielectricFresnel(toLight.y, waterIndex)) * toLight.y / bent.y *
            world.water->focusingAt(entry, length));
}

/// Far enough off, the waves are facets that mirror it alike everywhere, so the way is drawn from the light's side.
Vec3 offWater(const PathScene& world, const DirectionalLight& beam, Vec3 toLight, const Scatterer& at,
              Sampler& sampler) {
    if (toLight.y <= 0) return Vec3(0);
    const Ggx waves{Vec2(alphaOf(world.water->facetsAt(at.position, 1e9).roughness))};
    const Vec3 light(toLight.x, toLight.z, toLight.y);
    const Vec3 facet = waves.sampleFacet(light, sampler.randomPair());
    const Vec3 out = glm::reflect(-light, facet);
    if (out.z <= 0) return Vec3(0);
    const Ray down{at.position, -Vec3(out.x, out.z, out.y)};
    const double length = (at.position.y - world.water->height) / out.z;
    Vec3 found = arriving(world, at, down.direction, length * (1 - 1e-6), infinity, mannerOf(beam), sampler);
    if (largest(found) <= 0) return Vec3(0);
    Ray up{down.origin + length * down.direction, toLight};
    up.origin.y = world.water->height + 1e-6;
    found *= world.clouds.transmittance(up, infinity, at.diffuse, sampler) *
             world.transmittance(up, infinity, beam.shadows, false, sampler).share * beam.illuminance *
             (dielectricFresnel(glm::dot(light, facet), waterIndex) * 2 * light.z * waves.visibility(light, out) *
              (light.z + waves.maskingRoot(light)));
    if (!world.air || beam.role == SkyRole::None) return found;
    return found * world.air->rgbOf(world.air->skyTransmittance(up) * world.air->transmittance(down, length));
}

Vec3 fromBeam(const PathScene& world, const DirectionalLight& beam, const Scatterer& at, Sampler& sampler) {
    const Vec3 ambient = at.classic && beam.ambient != Color::grey(0)
                             ? beam.illuminance * toVector(beam.ambient) * ambientColorOf(*at.point)
                             : Vec3(0);
    const bool submerged = world.isUnderWater(at.position) && (at.point == nullptr || !world.isWater(*at.point));
    if (!submerged && !at.wraps && glm::dot(at.normal(), beam.toLight) < -bodyAngularRadius) return ambient;
    const Vec3 toLight = sampleBeam(beam, sampler);
    const Vec3 lux =
        beam.illuminance * (submerged ? throughWater(world, beam, toLight, at, sampler)
                                      : arriving(world, at, toLight, infinity, beamDensity, mannerOf(beam), sampler));
    if (!world.air || beam.role == SkyRole::None || largest(lux) == 0) return ambient + lux;
    return ambient +
           lux * world.air->rgbOf(world.air->skyTransmittance(
                     {submerged ? Vec3(at.position.x, world.water->height, at.position.z) : at.position, toLight}));
}

Vec3 fromEmitter(const PathScene& world, const Scatterer& at, Sampler& sampler) {
    const auto [index, chance] =
        world.emitterTree.pick({.ray = {at.position, Vec3(0)}, .normal = at.normal()}, sampler.pair(Use::Emitter).x);
    if (chance == 0) return Vec3(0);
    const Emitter& emitter = world.emitters[index];
    const Vec2 u = sampler.pair(Use::OnEmitter);
    const Vec2 place = std::sqrt(u.x) * Vec2(1 - u.y, u.y);
    const glm::dmat3 corners = cornersOf(world.rays, *emitter.instance, emitter.triangle);
    const Vec3 offset = corners * Vec3(1 - place.x - place.y, place) - at.position;
    const double distance = glm::length(offset);
    const Vec3 toLight = offset / distance;
    const Vec3 area = glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0;
    const double density = chance * squared(distance) / std::abs(glm::dot(area, toLight));
    if (!(density > 0 && density < infinity)) return Vec3(0);
    const Surface& surface = world.flatScene.surfaces[emitter.instance->surface];
    const Vec3 light = toVector(surface.material.emission) / density *
                       arriving(world, at, toLight, distance * (1 - 1e-3), density, {}, sampler);
    if (largest(light) <= 0 || (!surface.textures[EmissionMap].bitmap && surface.blend() == Blend::Opaque))
        return light;
    const SurfacePoint point = surfaceAt(world.rays, world.flatScene, {at.position, toLight},
                                         {distance, emitter.instance, emitter.triangle, place});
    return light * point.emission * point.coverage;
}

/// `chance` is that of having picked this lamp. Fog leaves these lamps to its own samples.
Vec3 fromAreaLight(const PathScene& world, const Lamp& lamp, const AreaLight& shape, double chance, const Scatterer& at,
                   Sampler& sampler) {
    const auto [position, normal] = shape.pointAt(at.fog != nullptr ? sampler.randomPair() : sampler.pair(Use::OnLamp));
    const double distance = glm::distance(position, at.position);
    const Vec3 toLight = (position - at.position) / distance;
    const double density = squared(distance) / (shape.area() * -glm::dot(normal, toLight));
    if (!(density > 0 && density < infinity)) return Vec3(0);
    Manner manner = mannerOf(lamp.light);
    manner.findable = true;
    return lamp.radiance * (lamp.windowAt(at.position) / density) *
           arriving(world, at, toLight, distance * (1 - 1e-3), at.fog != nullptr ? infinity : chance * density, manner,
                    sampler);
}

/// A bulb sends its light as a point does, and casts shadows as a disc that faces the receiver.
Vec3 fromLamp(const PathScene& world, const Lamp& lamp, const Scatterer& at, Sampler& sampler, double chance = 1) {
    if (lamp.shape) return fromAreaLight(world, lamp, *lamp.shape, chance, at, sampler);
    const Light& light = lamp.light;
    const double distance = glm::distance(light.position, at.position);
    if (distance == 0) return Vec3(0);
    Vec3 toLight = (light.position - at.position) / distance;
    const Vec3 lux = lamp.intensityToward(-toLight) * lamp.falloffAt(distance);
    if (largest(lux) <= 0) return Vec3(0);
    if (light.radius > 0) {
        const Vec2 across =
            onCircle(sampler.random()) * (std::sqrt(sampler.random()) * glm::min(light.radius / distance, 1.0));
        toLight = glm::normalize(frameRound(toLight) * Vec3(across, 1));
    }
    // Whatever lies within the bulb casts no shadow.
    const double bulb = glm::max(light.radius, glm::clamp(world.flatScene.bounds.radius() / 200, 1e-6, 0.02));
    return lux * arriving(world, at, toLight, glm::max(distance - bulb, 0.0), infinity, mannerOf(light), sampler);
}

Vec2 litStretch(const FoggyRay& through, const Light& lamp) {
    return lamp.range ? overlap(through.span,
                                spanInSphere(through.ray.origin - lamp.position, through.ray.direction, *lamp.range))
                      : through.span;
}

/// Stands for the density of collisions in the weights, where any guess keeps their sum at one.
double collisionDensity(const FoggyRay& through, double t, double extinction) {
    return extinction * std::exp(-extinction * (t - through.span.x));
}

Vec3 fromBeams(const PathScene& world, const Scatterer& at, Sampler& sampler) {
    Vec3 sum(0);
    if (!at.takesBeams) return sum;
    for (const DirectionalLight& beam : world.beams) {
        sum += fromBeam(world, beam, at, sampler);
        if (at.seeksGlitter) sum += offWater(world, beam, sampleBeam(beam, sampler), at, sampler);
    }
    return sum;
}

Vec3 fromSkyAndEmitters(const PathScene& world, const Scatterer& at, Sampler& sampler) {
    const Vec3 emitted = world.emitters.empty() || at.cloud != nullptr ? Vec3(0) : fromEmitter(world, at, sampler);
    if (!world.surround.isSampled()) return emitted;
    const Vec3 toLight = world.surround.sample(sampler.pair(Use::Sky));
    const double density = world.surround.densityToward(toLight);
    return emitted +
           world.surround.toward(toLight) / density * arriving(world, at, toLight, infinity, density, {}, sampler);
}

LightTree::Pick pickLamp(const PathScene& world, const Scatterer& at, Sampler& sampler) {
    if (world.lamps.empty()) return {};
    return world.lampTree.pick({.ray = {at.position, Vec3(0)}, .normal = at.wraps ? Vec3(0) : at.normal()},
                               sampler.pair(Use::Lamp).x);
}

}  // namespace

/// A disc this small is flat to one part in 100,000.
Vec3 sampleBeam(const DirectionalLight& beam, Sampler& sampler) {
    Vec2 place(1);
    while (glm::dot(place, place) > 1) place = 2.0 * sampler.randomPair() - 1.0;
    return glm::normalize(frameRound(beam.toLight) * Vec3(bodyAngularRadius * place, 1));
}

double emitterDensity(const PathScene& world, const Emitter& emitter, Vec3 from, Vec3 normal, const SurfacePoint& to) {
    const Vec3 offset = to.position - from;
    const double chance =
        world.emitterTree.chanceOf(&emitter - world.emitters.data(), {.ray = {from, Vec3(0)}, .normal = normal});
    return chance * std::pow(glm::length(offset), 3) /
           glm::max(emitter.area * std::abs(glm::dot(to.faceNormal, offset)), 1e-300);
}

Vec3 lampsAlong(const PathScene& world, const Ray& ray, double far, const LightTree::Receiver& from, double density) {
    Vec3 sum(0);
    world.lampTree.forEachOn(ray, 1.001 * far, [&](std::size_t index) {
        const Lamp& lamp = world.lamps[index];
        const double t = lamp.shape && lamp.light.shadows ? lamp.shape->distanceAlong(ray) : infinity;
        if (t == infinity || t > 1.001 * far) return;
        const Vec3 position = ray.origin + t * ray.direction;
        const double own = world.lampTree.chanceOf(index, from) * squared(glm::distance(position, from.ray.origin)) /
                           (lamp.shape->area() * -glm::dot(lamp.shape->normalAt(position), ray.direction));
        sum += lamp.radiance * world.unabsorbed(ray, t) * (lamp.windowAt(from.ray.origin) * misWeight(density, own));
    });
    return sum;
}

Vec3 directLightOn(const PathScene& world, const Scatterer& surface, Sampler& sampler) {
    Vec3 sum = fromBeams(world, surface, sampler);
    sum += fromSkyAndEmitters(world, surface, sampler);
    const auto [index, chance] = pickLamp(world, surface, sampler);
    if (chance > 0) sum += fromLamp(world, world.lamps[index], surface, sampler, chance) / chance;
    if (!surface.classic) return sum;
    for (const Lamp* lamp : world.ambientLamps) {
        const Vec3 outward = surface.position - lamp->light.position;
        if (glm::length(outward) > lamp->light.range.value_or(infinity)) continue;
        sum += lamp->intensityToward(glm::normalize(outward)) * toVector(lamp->light.ambient) *
               ambientColorOf(*surface.point);
    }
    return sum;
}

Vec3 glowAtCollision(const PathScene& world, const FoggyRay& through, double t, const Scatterer& at, Sampler& sampler) {
    Vec3 sum = fromBeams(world, at, sampler);
    sum += fromSkyAndEmitters(world, at, sampler);
    const auto [index, chance] = pickLamp(world, at, sampler);
    const Vec3 light = chance > 0 ? fromLamp(world, world.lamps[index], at, sampler) / chance : Vec3(0);
    if (largest(light) <= 0) return sum;
    const Light& lamp = world.lamps[index].light;
    double extinction = 0;
    for (const FogTracker& each : world.fogsAt(through.ray.origin)) extinction += each.extinctionAt(at.position);
    const double other = EquiAngular(through.ray, litStretch(through, lamp), lamp.position).density(t);
    return sum + light / (1 + (other / collisionDensity(through, t, extinction)));
}

Vec3 glowAlong(const PathScene& world, const FoggyRay& through, Sampler& sampler) {
    const Ray& ray = through.ray;
    const Vec2 span = through.span;
    if (span.x >= span.y) return Vec3(0);
    const Vec2 u = sampler.pair(Use::Glow);
    const LightTree::Pick pick =
        world.lampTree.pick({{ray.origin + span.x * ray.direction, ray.direction}, span.y - span.x}, u.x);
    if (pick.chance == 0) return Vec3(0);
    const Lamp& lamp = world.lamps[pick.index];
    const Vec2 stretch = litStretch(through, lamp.light);
    if (stretch.x >= stretch.y) return Vec3(0);
    const EquiAngular angles(ray, stretch, lamp.light.position);
    const double t = glm::clamp(angles.sample(u.y), stretch.x, stretch.y);

    // One of the fogs there scatters, in proportion to its extinction.
    Scatterer at{.position = ray.origin + t * ray.direction, .travel = ray.direction};
    double extinction = 0;
    for (const FogTracker& each : world.fogsAt(through.ray.origin)) {
        const double own = each.extinctionAt(at.position);
        extinction += own;
        if (own > 0 && sampler.random() * extinction <= own) at.fog = &each.fog;
    }
    Vec3 light = at.fog != nullptr ? fromLamp(world, lamp, at, sampler) / pick.chance : Vec3(0);
    if (largest(light) <= 0) return Vec3(0);
    for (const FogTracker& each : world.fogsAt(through.ray.origin)) light *= each.transmittance(ray, t, sampler);
    light *= world.unabsorbed(ray, t);
    if (world.air) light *= world.air->rgbOf(world.air->transmittance(ray, t));
    return light * (extinction / (angles.density(t) + collisionDensity(through, t, extinction)));
}

}  // namespace airlight::reference
