#include "reference/path.h"

#include "reference/direct_light.h"

namespace airlight::reference {
namespace {

using Use = Sampler::Use;

class Path {
public:
    Path(const World& world, const Ray& ray, double white, Vec3 beyond, Sampler& sampler)
        : world_(world),
          sampler_(sampler),
          white_(white),
          beyond_(beyond),
          ray_(ray),
          near_(world.eye.nearAlong(ray)) {}

    PathResult trace() {
        while (step() && survives()) sampler_.nextVertex();
        return result_;
    }

private:
    bool fromCamera() const { return scatterings_ == 0; }
    bool mayScatterInScene() const { return fromCamera() || world_.scene.render.indirect; }
    Vec3 pointAt(double t) const { return ray_.origin + t * ray_.direction; }
    Vec3 throughput(Bands more = Bands(1)) const {
        return world_.air ? color_ * world_.air->rgbOf(bands_ * more) : color_;
    }
    void add(Vec3 light) { (isBehind_ ? result_.behind : result_.inscatter) += light; }

    /// Each of these returns whether the path goes on.
    bool step() {
        const Meeting met = world_.meet(ray_, std::exchange(near_, 0), fromCamera());
        if (fromCamera()) note(met);
        FoggyRay through{ray_, {infinity, 0}};
        const Fog* fog = nullptr;
        double end = met.hit.distance;
        for (const FogTracker& each : world_.fogs) {
            const double t = each.collision(
                ray_, end, &each == world_.fogs.data() ? sampler_.pair(Use::Flight).x : sampler_.random(), sampler_);
            if (t < end) std::tie(end, fog) = std::pair(t, &each.fog);
            const Vec2 span = world_.lamps.empty() ? Vec2(0) : each.spanOf(ray_, met.hit.distance);
            if (span.x < span.y) through.span = {glm::min(through.span.x, span.x), glm::max(through.span.y, span.y)};
        }
        if (mayScatterInScene()) add(throughput() * glowAlong(world_, through, sampler_));

        // The planet is a backdrop, which never hides geometry or fog.
        const double toPlanet = world_.air && !met.point ? world_.air->distanceToPlanet(ray_) : infinity;
        const double airEnd = glm::min(end, toPlanet);
        const Bands throughAir = world_.air ? world_.air->transmittance(ray_, airEnd) : Bands(1);
        const bool opaqueEnd = fog == nullptr && !(met.point && met.point->surface->isBlended());
        if (fromCamera() && opaqueEnd) result_.transmittance = throughput(throughAir);
        if (airEnd == infinity) seeSky(throughAir);
        if (const std::optional<double> t = crossAir(airEnd, throughAir)) return scatterInAir(*t);
        if (fromCamera()) isBehind_ = opaqueEnd;
        if (fog != nullptr) return scatterInFog(through, end, *fog);
        if (met.point) return meetSurface(met);
        return toPlanet < infinity && scatterOnPlanet(toPlanet);
    }

    void note(const Meeting& met) {
        result_.distance = glm::distance(ray_.origin, start_) + met.hit.distance;
        if (!met.point || std::exchange(noted_, true)) return;
        result_.coverage = met.point->coverage;
        result_.normal = met.point->normal;
        result_.albedo = toVector(met.point->surface->material.baseColor) * met.point->color;
    }

    void seeSky(Bands throughAir) {
        Vec3 radiance =
            world_.surround.toward(ray_.direction) * misWeight(density_, world_.surround.densityToward(ray_.direction));
        if (fromCamera()) radiance += beyond_;
        for (const Beam& beam : world_.beams) {
            const bool shows = fromCamera() ? beam.disc : beam.shadows && (beam.role != SkyRole::None || !afterAir_);
            if (shows && glm::dot(ray_.direction, beam.toLight) > 1 - (1 / (2 * pi * beamDensity)))
                radiance += beam.illuminance * (beamDensity * misWeight(density_, beamDensity));
        }
        (fromCamera() || isBehind_ ? result_.behind : result_.inscatter) += throughput(throughAir) * radiance;
    }

    /// Returns where the path scatters, unless it gets through. Space sends nothing more, so a ray there always
    /// scatters.
    std::optional<double> crossAir(double end, Bands throughAir) {
        if (!world_.air) return std::nullopt;
        const Vec2 u = sampler_.pair(Use::Air);
        const Air::Flight flight = world_.air->sampleFlight(
            ray_, end, world_.beams.empty() ? Vec3(0, 1, 0) : world_.beams.front().toLight, u.x);
        const double chance = end == infinity ? 1 : glm::min(flight.share, 0.9);
        if (flight.density > 0 && u.y < chance) {
            bands_ *= world_.air->transmittance(ray_, flight.distance) / (flight.density * chance);
            return flight.distance;
        }
        if (chance < 1) bands_ *= throughAir / (1 - chance);
        return std::nullopt;
    }

    /// Only the sun and the moon light the air and the planet. `respond` gives bands and a density for a direction.
    template <class Respond>
    void addBodies(Vec3 position, const Respond& respond) {
        for (const Beam& beam : world_.beams) {
            const Ray toLight{position, sampleBeam(beam, sampler_)};
            const Bands sunlight = beam.role == SkyRole::None ? Bands(0) : world_.air->skyTransmittance(toLight);
            if (sunlight == Bands(0)) continue;
            const auto [response, density] = respond(toLight.direction);
            const double weight = beam.shadows && world_.scene.render.indirect ? misWeight(beamDensity, density) : 1;
            add(throughput(sunlight * response) * beam.illuminance * weight *
                world_.transmittance(toLight, infinity, beam.shadows, sampler_));
        }
    }

    bool scatterInAir(double t) {
        const Air& air = *world_.air;
        const AirScattering scattering = air.scatteringAt(pointAt(t));
        const auto respond = [&](Vec3 direction) {
            const double cosine = glm::dot(ray_.direction, direction);
            return std::pair(air.scattered(scattering, cosine), air.directionDensity(scattering, cosine));
        };
        addBodies(pointAt(t), respond);
        const Vec3 direction = air.sampleDirection(scattering, ray_.direction, sampler_.pair(Use::Direction));
        const auto [response, density] = respond(direction);
        bands_ *= response / density;
        turn({pointAt(t), direction}, density, true);
        return world_.scene.render.indirect;
    }

    bool scatterOnPlanet(double t) {
        const Vec3 up = world_.air->upAt(pointAt(t));
        const Vec3 position = pointAt(t) + 0.02 * up;
        color_ *= toVector(world_.scene.sky.groundAlbedo);
        const auto densityOf = [&](Vec3 direction) { return glm::max(glm::dot(up, direction), 0.0) / pi; };
        addBodies(position,
                  [&](Vec3 direction) { return std::pair(Bands(densityOf(direction)), densityOf(direction)); });
        const Vec3 direction = sampleCosine(up, sampler_.pair(Use::Direction));
        turn({position, direction}, densityOf(direction), true);
        return world_.scene.render.indirect;
    }

    bool scatterInFog(const FoggyRay& through, double t, const Fog& fog) {
        if (!mayScatterInScene()) return false;
        add(throughput() * (toVector(fog.emission) + glowAtCollision(world_, through, t, fog, sampler_)));
        const Vec3 direction = sampleHenyeyGreenstein(ray_.direction, fog.anisotropy, sampler_.pair(Use::Direction));
        color_ *= toVector(fog.albedo);
        turn({pointAt(t), direction}, henyeyGreenstein(glm::dot(ray_.direction, direction), fog.anisotropy), false);
        return true;
    }

    Vec3 emittedAt(const Meeting& met, Shading shading) const {
        const SurfacePoint& point = *met.point;
        const Material& material = point.surface->material;
        const Vec3 emitted = toVector(material.emission) * point.emission;
        if (fromCamera()) {
            return shading != Shading::Unlit
                       ? emitted
                       : emitted + toVector(material.baseColor) * point.color * material.luminance.value_or(white_);
        }
        const Emitter* emitter = emitted == Vec3(0) || afterAir_ ? nullptr : world_.emitterAt(met.hit);
        return emitter == nullptr ? emitted
                                  : emitted * misWeight(density_, emitterDensity(world_, *emitter, start_, point));
    }

    /// Returns whether the path goes straight on through the surface, and weighs it either way.
    bool passes(const SurfacePoint& point, const Bsdf& bsdf) {
        const Vec3 passing = passingAt(point, bsdf.transmitted());
        if (largest(passing) == 0) return false;
        const double chance =
            largest(passing) / (largest(passing) + (point.coverage * (1 - (0.8 * largest(bsdf.transmitted())))));
        const bool goesOn = sampler_.pair(Use::Passing).x < chance;
        color_ *= goesOn ? passing / chance : Vec3(point.coverage / (1 - chance));
        if (goesOn) ray_.origin = point.position - point.error * point.faceNormal;
        return goesOn;
    }

    bool meetSurface(const Meeting& met) {
        const SurfacePoint& point = *met.point;
        const Shading shading = world_.shadingOf(*point.surface);
        const Bsdf bsdf(point, shading, -ray_.direction);
        if (met.hit.instance != nullptr && !met.hit.instance->outlinesTerrain && passes(point, bsdf)) return true;
        if (!mayScatterInScene()) return false;
        add(throughput() * emittedAt(met, shading));
        if (shading == Shading::Unlit) return false;
        const Scatterer at{point.position + point.error * point.faceNormal, &point, &bsdf, fromCamera(),
                           fromCamera() && shading == Shading::HalfLambert};
        add(throughput() * directLightOn(world_, at, sampler_));
        const Bounce bounce = bsdf.sample(shading == Shading::Lambert ? sampler_.random() : sampler_.pair(Use::Lobe).x,
                                          sampler_.pair(Use::Direction));
        color_ *= bounce.weight;
        turn({at.position, bounce.direction}, bounce.density, false);
        return true;
    }

    void turn(const Ray& ray, double density, bool inAir) {
        ray_ = ray;
        start_ = ray.origin;
        density_ = density;
        afterAir_ = inAir;
        ++scatterings_;
    }

    bool survives() {
        // White fog never dims a path, so a very long one is ended by chance alone.
        constexpr int longPath = 4096;
        constexpr double worthKeeping = 0.4;
        const double weight = largest(color_) * glm::max(largest(Vec3(bands_)), bands_.w);
        if (!(weight > 0)) return false;
        const double chance =
            scatterings_ < 2
                ? 1
                : glm::min(weight / worthKeeping, scatterings_ < longPath ? 1 : 1 - (0.5 / scatterings_) - 2e-5);
        if (chance < 1 && sampler_.random() >= chance) return false;
        color_ /= chance;
        return true;
    }

    const World& world_;
    Sampler& sampler_;
    double white_;
    Vec3 beyond_;
    Ray ray_;
    double near_;
    Vec3 start_ = ray_.origin;   ///< Where it last turned,
    double density_ = infinity;  ///< and how likely its direction was.
    Vec3 color_{1};              ///< What surfaces and fog have left of it,
    Bands bands_{1};             ///< and the air.
    int scatterings_ = 0;
    bool afterAir_ = false, isBehind_ = false, noted_ = false;
    PathResult result_;
};

}  // namespace

PathResult tracePath(const World& world, const Ray& fromCamera, double white, Vec3 beyond, Sampler& sampler) {
    return Path(world, fromCamera, white, beyond, sampler).trace();
}

}  // namespace airlight::reference
