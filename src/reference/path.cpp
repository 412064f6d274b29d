#include "reference/path.h"

#include "core/color.h"
#include "reference/direct_light.h"
#include "reference/sensor_log.h"

namespace airlight::reference {
namespace {

using Use = Sampler::Use;

/// Later vertices carry too little light to pay for guiding, and in thick fog there are thousands.
constexpr int guidedVertices = 8;

/// Within this share of a ray's length from its end, further bounces count as part of the same bright spot.
constexpr double spotSize = 0.15;

/// A surface that spreads less of its light than this shows an image.
constexpr double mirrorShare = 0.1;

/// A path's part in the light that one of its rays finds.
struct Claim {
    double share = 1;
    std::optional<std::size_t> sample{};  ///< That learns of it.
};

/// Where the guide knows of a window or a bright patch, a branch leaves the path to look at it. The branch takes the
/// whole light of the sky, or the direct light where it next scatters and what bounces close by, as in a lamp's shade.
/// The path's own ray estimates that same light, and the balance heuristic shares it between the two.
class Path {
public:
    Path(const PathScene& world, const Ray& ray, double near, double white, Vec3 beyond, const Guiding& guiding,
         const Sampler& sampler)
        : world_(world),
          guide_(guiding.guide),
          samples_(guiding.samples),
          sampler_(sampler),
          white_(white),
          beyond_(beyond),
          ray_(ray),
          near_(near) {
        // The near plane may lie in the water while the camera does not, or the other way round.
        if (world.isUnderWater(pointAt(near_)) != world.isUnderWater(ray.origin))
            ray_.origin = pointAt(std::exchange(near_, 0));
    }

    PathResult trace() {
        follow();
        closeSamples();
        return result_;
    }

    /// A sensor is a white card that casts no shadow, and its luminance is its lux over pi.
    void measure(SensorPath& found) {
        static const Surface card{.material = {.shading = Shading::Lambert, .baseColor = Color::grey(1)}};
        const SurfacePoint point{&card, ray_.origin, ray_.direction, ray_.direction};
        const Bsdf bsdf(point, plainLayersAt(point), Shading::Lambert, point.normal);
        sensor_.emplace(found);
        Scatterer at{point.position, &point, &bsdf};
        at.seeksGlitter = seeksGlitter(at);
        findGuide(at);
        add(directLightOn(world_, at, sampler_));
        scatter(at, bsdf.sample(0.5, sampler_.pair(Use::Direction)));
        sampler_.nextVertex();
        follow();
        closeSamples();
        found.lux = pi * gathered();
    }

private:
    void closeSamples() {
        if (samples_ == nullptr) return;
        for (GuideSample& sample : *samples_) sample.after = static_cast<float>(gathered()) - sample.before;
    }

    void follow() {
        while (step() && survives()) sampler_.nextVertex();
    }

    bool fromCamera() const { return scatterings_ == 0; }
    bool isDiffuse() const { return cloudTurns_ >= Clouds::turnsToDiffuse; }
    bool mayScatterInScene() const { return isDirect_ || world_.scene.render.indirect; }
    /// Behind fog or glass, even a source has noise.
    bool seesClearly() const {
        return fromCamera() && world_.fogs.empty() && world_.clouds.empty() && !world_.water && color_ == Vec3(1);
    }
    Vec3 pointAt(double t) const { return ray_.origin + t * ray_.direction; }
    Vec3 throughput(Bands more = Bands(1)) const {
        return world_.air ? color_ * world_.air->rgbOf(bands_ * more) : color_;
    }
    void add(Vec3 light) {
        light *= gain_ * claim_.share;
        (isBehind_ ? result_.behind : result_.inscatter) += light;
        if (sensor_) sensor_->addLight(light);
        if (claim_.sample) (*samples_)[*claim_.sample].ray.light += static_cast<float>(luminanceOf(light));
    }
    double gathered() const { return luminanceOf(result_.behind + result_.inscatter); }

    /// Fog and water would dim the way to each sensor by chance.
    void noteEnd(Vec3 position, Vec3 normal) {
        if (scatterings_ == 1 && world_.fogs.empty() && !world_.water) sensor_->noteEnd(isBranch_, position, normal);
    }

    void noteSky(Vec3 light) {
        noteEnd(ray_.direction, Vec3(0));
        sensor_->addSky(ray_.direction, light * gain_ * claim_.share, metOnlyGlass_);
    }

    static bool isMatte(const Surface& surface, Shading shading) {
        return shading != Shading::Pbr && surface.material.reflect == Color::grey(0) &&
               solidityOf(surface) == Solidity::Solid;
    }

    /// Each of these returns whether the path goes on.
    bool step() {
        Meeting met = world_.meet(ray_, std::exchange(near_, 0), fromCamera());
        if (met.point && world_.isWater(*met.point)) world_.addWaves(*met.point, ray_.direction, showsImage_);
        if (!claims(met)) return false;
        if (fromCamera()) note(met);
        if (showsImage_ && !hasMetWater_) noteShown(met);
        // The planet is a backdrop, which never hides geometry or fog.
        const double toPlanet = world_.air && !met.point ? world_.air->distanceToPlanet(ray_) : infinity;
        const auto [through, fog, cloud, end] = flyThroughMedia(met.hit.distance, toPlanet);
        if (mayScatterInScene()) add(throughput() * glowAlong(world_, through, sampler_));
        if (world_.hasAreaLights && findsLamps_) {
            add(throughput() *
                lampsAlong(world_, ray_, end, {.ray = {start_, Vec3(0)}, .normal = startNormal_}, density_));
        }
        absorb(met, end);
        const double airEnd = glm::min(end, toPlanet);
        const Bands throughAir = world_.air ? world_.air->transmittance(ray_, airEnd) : Bands(1);
        const bool opaqueEnd = fog == nullptr && cloud == nullptr && !(met.point && met.point->surface->isBlended());
        if (fromCamera() && opaqueEnd) result_.transmittance = throughput(throughAir);
        if (airEnd == infinity) seeSky(throughAir);
        if (const std::optional<double> t = crossAir(airEnd, throughAir)) return scatterInAir(*t);
        if (fromCamera()) isBehind_ = opaqueEnd;
        advance(end);
        if (cloud != nullptr) return scatterInCloud(end, *cloud);
        if (fog != nullptr) return scatterInFog(through, end, *fog);
        if (met.point) return meetSurface(met);
        return toPlanet < infinity && scatterOnPlanet(toPlanet);
    }

    struct Flight {
        FoggyRay through;
        const Fog* fog;  ///< That stops it, if any does.
        const CloudPhase* cloud;
        double end;
    };

    Flight flyThroughMedia(double far, double toPlanet) {
        Flight flight{{ray_, {infinity, 0}}, nullptr, nullptr, far};
        Vec2& foggy = flight.through.span;
        const std::span<const FogTracker> fogs = world_.fogsAt(ray_.origin);
        for (const FogTracker& each : fogs) {
            const double t = each.collision(
                ray_, flight.end, &each == fogs.data() ? sampler_.pair(Use::Flight).x : sampler_.random(), sampler_);
            if (t < flight.end) std::tie(flight.end, flight.fog) = std::pair(t, &each.fog);
            const Vec2 span = world_.lamps.empty() ? Vec2(0) : each.spanOf(ray_, far);
            if (span.x < span.y) foggy = {glm::min(foggy.x, span.x), glm::max(foggy.y, span.y)};
        }
        const auto [t, cloud] = world_.clouds.collision(ray_, glm::min(flight.end, toPlanet), isDiffuse(), sampler_);
        return cloud != nullptr ? Flight{flight.through, nullptr, cloud, t} : flight;
    }

    void absorb(const Meeting& met, double distance) {
        if (met.point && !met.point->front && met.point->surface->refracts() && !world_.isWater(*met.point))
            absorption_ = met.point->surface->absorption();
        if (largest(absorption_) > 0 && met.point) color_ *= glm::exp(-absorption_ * distance);
        if (world_.water) color_ *= world_.unabsorbed(ray_, distance);
    }

    /// Settles, at the first surface that a ray meets, how much of its light is this path's.
    bool claims(const Meeting& met) {
        if (!std::exchange(hasScattered_, false)) return true;
        isInSpot_ = met.hit.distance < spotRadius_;
        if (isInSpot_) claim_ = spotClaim_;
        return claim_.share > 0;
    }

    void advance(double distance) {
        if (afterAir_ || isInSpot_) return;
        length_ += distance;
        if (claim_.sample) (*samples_)[*claim_.sample].ray.length = static_cast<float>(length_);
    }

    void note(const Meeting& met) {
        result_.distance = glm::distance(ray_.origin, start_) + met.hit.distance;
        if (!met.point || std::exchange(noted_, true)) return;
        result_.coverage = met.point->coverage;
        result_.normal = met.point->normal;
        result_.albedo = toVector(met.point->surface->material.baseColor) * met.point->color;
    }

    void noteShown(const Meeting& met) {
        // Paths part there at random, and what they go on to show would be noise to the denoiser.
        hasMetWater_ = met.point && world_.isWater(*met.point);
        result_.shownNormal = met.point ? met.point->normal : Vec3(0);
        result_.shownAlbedo = glm::min(color_, 1.0);
        if (met.point) result_.shownAlbedo *= toVector(met.point->surface->material.baseColor) * met.point->color;
    }

    void seeSky(Bands throughAir) {
        const Vec3 surround =
            world_.surround.toward(ray_.direction) * misWeight(density_, world_.surround.densityToward(ray_.direction));
        Vec3 bodies = fromCamera() ? beyond_ : Vec3(0);
        for (const DirectionalLight& beam : world_.beams) {
            const bool shows =
                fromCamera() ? beam.disc : !missesBeams_ && beam.shadows && (beam.role != SkyRole::None || !afterAir_);
            if (shows && glm::dot(ray_.direction, beam.toLight) > 1 - (1 / (2 * pi * beamDensity)))
                bodies += beam.illuminance * (beamDensity * misWeight(density_, beamDensity));
        }
        const Vec3 through = throughput(throughAir);
        if (sensor_ && !world_.glows) noteSky(through * surround);
        if (!fromCamera()) return add(through * (surround + bodies));
        result_.behind += through * (surround + bodies);
        result_.sources = through * (seesClearly() ? surround + bodies : bodies);
    }

    /// Returns where the path scatters, unless it gets through. Space sends nothing more, so a ray there always
    /// scatters.
    std::optional<double> crossAir(double end, Bands throughAir) {
        if (!world_.air) return std::nullopt;
        const bool isShort = end < Air::shortRay;
        const Vec2 u = isShort && !fromCamera() ? sampler_.randomPair() : sampler_.pair(Use::Air);
        const Vec3 toLight = world_.beams.empty() ? Vec3(0, 1, 0) : world_.beams.front().toLight;
        const Air::Flight flight = isShort ? Air::Flight{u.x * end, 1 / end, 1 - throughAir[1]}
                                           : world_.air->sampleFlight(ray_, end, toLight, u.x);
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
        for (const DirectionalLight& beam : world_.beams) {
            const Ray toLight{position, sampleBeam(beam, sampler_)};
            const Bands sunlight = beam.role == SkyRole::None ? Bands(0) : world_.air->skyTransmittance(toLight);
            if (sunlight == Bands(0)) continue;
            const auto [response, density] = respond(toLight.direction);
            const double weight = beam.shadows && world_.scene.render.indirect ? misWeight(beamDensity, density) : 1;
            const double clear = world_.clouds.transmittance(toLight, infinity, isDiffuse(), sampler_);
            if (clear == 0) continue;
            add(throughput(sunlight * response) * beam.illuminance * (weight * clear) *
                world_.transmittance(toLight, infinity, beam.shadows, false, sampler_).share);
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
        turnInAir({pointAt(t), direction}, density);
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
        turnInAir({position, direction}, densityOf(direction));
        return world_.scene.render.indirect;
    }

    bool scatterInFog(const FoggyRay& through, double t, const Fog& fog) {
        if (!mayScatterInScene()) return false;
        Scatterer at{.position = pointAt(t), .travel = ray_.direction, .fog = &fog};
        at.diffuse = isDiffuse();
        at.seeksGlitter = seeksGlitter(at);
        findGuide(at);
        add(throughput() *
            ((world_.glows ? toVector(fog.emission) : Vec3(0)) + glowAtCollision(world_, through, t, at, sampler_)));
        if (isBranchEnding()) return false;
        const Vec3 direction = sampleHenyeyGreenstein(ray_.direction, fog.anisotropy, sampler_.pair(Use::Direction));
        scatter(at,
                {direction, toVector(fog.albedo), henyeyGreenstein(glm::dot(at.travel, direction), fog.anisotropy)});
        return true;
    }

    bool scatterInCloud(double t, const CloudPhase& phase) {
        if (!mayScatterInScene()) return false;
        static const Fog white;
        cloudTurns_ = showsImage_ || cloudTurns_ > 0 ? cloudTurns_ + 1 : Clouds::turnsToDiffuse;
        const Scatterer at{
            .position = pointAt(t), .travel = ray_.direction, .fog = &white, .cloud = &phase, .diffuse = isDiffuse()};
        add(throughput() * directLightOn(world_, at, sampler_));
        const auto [direction, weight] =
            isDiffuse() || world_.beams.empty()
                ? CloudPhase::Turn{phase.sample(ray_.direction, sampler_.pair(Use::Direction)), 1}
                : phase.sampleLeaning(ray_.direction, world_.beams.front().toLight, sampler_);
        color_ *= weight;
        crowding_ /= weight;
        turnInAir({at.position, direction}, phase.density(glm::dot(at.travel, direction)));
        return world_.scene.render.indirect;
    }

    Vec3 emittedAt(const Meeting& met, Shading shading) const {
        const SurfacePoint& point = *met.point;
        const Material& material = point.surface->material;
        const Vec3 emitted = world_.glows ? toVector(material.emission) * point.emission : Vec3(0);
        const Vec3 unlit = isDirect_ && shading == Shading::Unlit
                               ? toVector(material.baseColor) * point.color * material.luminance.value_or(white_)
                               : Vec3(0);
        if (fromCamera()) return emitted + unlit;
        const Emitter* emitter = emitted == Vec3(0) || afterAir_ ? nullptr : world_.emitterAt(met.hit);
        return unlit +
               (emitter == nullptr
                    ? emitted
                    : emitted * misWeight(density_, emitterDensity(world_, *emitter, start_, startNormal_, point)));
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
        const bool catches = fromCamera() && world_.catchesShadows(point);
        result_.catches = result_.catches || catches;
        const Shading shading = catches                 ? Shading::Lambert
                                : world_.isWater(point) ? Shading::Pbr
                                                        : world_.shadingOf(*point.surface);
        const Bsdf bsdf(point, layersAt(world_.rays, met.hit, point), shading, -ray_.direction);
        if (met.hit.instance != nullptr && !met.hit.instance->outlinesTerrain && passes(point, bsdf)) return true;
        if (!mayScatterInScene()) return false;
        const Vec3 emitted = throughput() * emittedAt(met, shading);
        add(emitted);
        if (seesClearly() && isBehind_) result_.sources = emitted;
        if (shading == Shading::Unlit) return false;
        if (sensor_ && isMatte(*point.surface, shading))
            noteEnd(point.position + point.error * point.faceNormal, point.faceNormal);
        Scatterer at{point.position + point.error * point.faceNormal,
                     &point,
                     &bsdf,
                     fromCamera(),
                     fromCamera() && shading == Shading::HalfLambert,
                     isDirect_ && !(point.surface->refracts() && point.front)};
        at.diffuse = isDiffuse();
        at.seeksGlitter = !world_.isWater(point) && seeksGlitter(at);
        at.takesBeams = showsImage_ || !point.front || !world_.isWater(point);
        findGuide(at);
        add(throughput() * directLightOn(world_, at, sampler_));
        if (isBranchEnding()) return false;
        const Bounce bounce = bsdf.sample(shading == Shading::Lambert ? sampler_.random() : sampler_.pair(Use::Lobe).x,
                                          sampler_.pair(Use::Direction));
        const bool crosses = glm::dot(bounce.direction, point.normal) < 0;
        const bool staysDirect = isDirect_ && bsdf.bends() && (crosses || !point.front);
        scatter(at, bounce);
        isDirect_ = staysDirect;
        missesBeams_ = (bsdf.bends() && crosses) || !at.takesBeams;
        if (crosses && bsdf.bends()) enterOrLeave(point);
        return true;
    }

    void enterOrLeave(const SurfacePoint& point) {
        if (!point.surface->refracts()) return;
        const double index = point.surface->material.ior;
        crowding_ *= squared(point.front ? index : 1 / index);
        absorption_ = point.front ? point.surface->absorption() : Vec3(0);
    }

    static double roughShareOf(const Scatterer& at) { return at.bsdf != nullptr ? at.bsdf->roughShare() : 1; }

    bool seeksGlitter(const Scatterer& at) const {
        return world_.water && world_.scene.render.indirect && !world_.isUnderWater(at.position) &&
               !(showsImage_ && roughShareOf(at) < mirrorShare);
    }

    void findGuide(Scatterer& at) const {
        if (scatterings_ >= guidedVertices) return;
        at.fromEye = at.position - world_.eye.position;
        const Guide::Cell* cell = guide_.cellAt(at.fromEye, Guide::sideOf(at.normal()));
        if (cell == nullptr) return;
        at.foci = &guide_.foci();
        at.shares = &cell->shares;
        at.guideChance = cell->chance * roughShareOf(at);
    }

    /// Only lamps and glowing surfaces lie near enough to other surfaces to make bright spots.
    bool hasSpots() const { return !world_.emitters.empty() || !world_.lamps.empty(); }
    bool isBranchEnding() const { return endsWithSpot_ && !hasSpots(); }

    /// Goes on from a surface or a fog, whose direct light it has.
    void scatter(const Scatterer& at, const Bounce& bounce) {
        const double before = gathered();
        showsImage_ = showsImage_ && roughShareOf(at) < mirrorShare;
        if (!isInSpot_) spotRadius_ = fromCamera() || afterAir_ || !hasSpots() ? 0 : spotSize * length_;
        spotClaim_ = claim_;
        hasScattered_ = true;
        // A faint path branches less often.
        const double effort = isBranch_ ? 0 : glm::min(1.5 * largest(color_) / firstWeight_, 1.0);
        if (at.guideChance > 0 && sampler_.pair(Use::Lobe).y < effort * at.guideChance) branch(at, effort, before);
        color_ *= bounce.weight;
        if (!(bounce.density > 0)) return;
        if (fromCamera()) firstWeight_ = largest(color_);
        const double guided = at.guideDensityToward(bounce.direction);
        const double share = endsWithSpot_ ? 0 : 1 / (1 + (effort * guided / bounce.density));
        claim_ = {share, newSample(at, bounce.direction, bounce.density, share, before)};
        turn(at, bounce.direction, bounce.density + guided);
    }

    void branch(const Scatterer& at, double effort, double before) {
        const Vec3 direction =
            at.foci->sample(*at.shares, at.fromEye, Vec3(sampler_.pair(Use::Guide), sampler_.random()));
        const Reflection reflection = at.toward(direction);
        const Vec3 color = color_ * (reflection.diffuse + reflection.specular);
        if (!(largest(color) > 0 && reflection.density > 0)) return;
        const double guided = at.guideDensityToward(direction);
        const double both = reflection.density + (effort * guided);
        Path other = *this;
        other.sampler_ = sampler_.branch();
        other.isBranch_ = other.endsWithSpot_ = true;
        other.result_.behind = other.result_.inscatter = Vec3(0);
        // Its weight is small because it is aimed at much light, so roulette must not see that.
        constexpr double firstWeight = 0.6;
        other.color_ = color * (firstWeight / largest(color));
        other.gain_ = largest(color) / (firstWeight * both);
        other.claim_ = {1, newSample(at, direction, reflection.density, reflection.density / both, before)};
        other.spotClaim_ = {0};
        other.turn(at, direction, reflection.density + guided);
        other.follow();
        result_.behind += other.result_.behind;
        result_.inscatter += other.result_.inscatter;
    }

    std::optional<std::size_t> newSample(const Scatterer& at, Vec3 direction, double density, double weight,
                                         double before) {
        if (samples_ == nullptr || isBranch_ || scatterings_ >= guidedVertices || density == infinity ||
            roughShareOf(at) < 0.25 || weight < 1e-6)
            return std::nullopt;
        samples_->push_back({{at.fromEye, direction},
                             Guide::sideOf(at.normal()),
                             static_cast<float>(density),
                             static_cast<float>(weight),
                             static_cast<float>(before)});
        return samples_->size() - 1;
    }

    void turn(const Scatterer& at, Vec3 direction, double density) {
        const bool refracts = at.bsdf != nullptr && at.bsdf->bends() && glm::dot(direction, at.point->normal) < 0;
        metOnlyGlass_ = fromCamera() || (metOnlyGlass_ && refracts);
        turn({at.originToward(direction), direction}, at.normal(), density);
        findsLamps_ = at.fog == nullptr;
    }

    void turn(const Ray& ray, Vec3 normal, double density) {
        ray_ = ray;
        start_ = ray.origin;
        startNormal_ = normal;
        isInSpot_ = false;
        density_ = density;
        length_ = 0;
        afterAir_ = isDirect_ = missesBeams_ = findsLamps_ = false;
        ++scatterings_;
    }

    /// All that follows is the light of the sky.
    void turnInAir(const Ray& ray, double density) {
        advance(infinity);
        turn(ray, Vec3(0), density);
        afterAir_ = true;
        color_ *= std::exchange(claim_.share, 1);
        endsWithSpot_ = showsImage_ = false;
    }

    bool survives() {
        // White fog never dims a path, so a very long one is ended by chance alone.
        constexpr int longPath = 4096;
        // Under thick clouds all light comes by long paths, however dark the surface that it ends on.
        const double worthKeeping = world_.clouds.empty() ? 0.4 : 0.4 * glm::min(firstWeight_, 1.0);
        const double weight = largest(color_) * crowding_ * glm::max(largest(Vec3(bands_)), bands_.w);
        if (!(weight > 0)) return false;
        const double chance =
            scatterings_ < 2
                ? 1
                : glm::min(weight / worthKeeping, scatterings_ < longPath ? 1 : 1 - (0.5 / scatterings_) - 2e-5);
        if (chance < 1 && sampler_.random() >= chance) return false;
        color_ /= chance;
        return true;
    }

    const PathScene& world_;
    const Guide& guide_;
    std::vector<GuideSample>* samples_;
    Sampler sampler_;
    double white_;
    Vec3 beyond_;
    Ray ray_;
    double near_;
    Vec3 start_ = ray_.origin;   ///< Where it last turned,
    Vec3 startNormal_{0};        ///< the normal there,
    double density_ = infinity;  ///< and how likely its direction was.
    Vec3 color_{1};              ///< What surfaces and fog have left of it,
    Bands bands_{1};             ///< and the air.
    double gain_ = 1;            ///< Of a branch.
    Claim claim_;
    Claim spotClaim_;  ///< Takes its place if the ray ends within `spotRadius_`.
    double spotRadius_ = 0;
    double firstWeight_ = 1;  ///< What its first scattering left of it.
    double length_ = 0;       ///< From where it last turned to the surface or fog that it has come to.
    int scatterings_ = 0, cloudTurns_ = 0;
    bool isBranch_ = false;
    bool endsWithSpot_ = false;  ///< A branch, unless it has gone on to the sky.
    bool hasScattered_ = false, isInSpot_ = false;
    bool showsImage_ = true;    ///< It has turned only at mirrors.
    bool isDirect_ = true;      ///< It has turned only to get through glass or water.
    bool missesBeams_ = false;  ///< Glass or water has just turned it, and an earlier shadow ray stood for that.
    bool findsLamps_ = false, hasMetWater_ = false;
    bool metOnlyGlass_ = false;  ///< Since its first turn, which is at the sensor.
    std::optional<SensorLog> sensor_;
    Vec3 absorption_{0};   ///< Of the solid that it is in,
    double crowding_ = 1;  ///< and the square of its index, with what else roulette must not see.
    bool afterAir_ = false, isBehind_ = false, noted_ = false;
    PathResult result_;
};

}  // namespace

PathResult tracePath(const PathScene& world, const Ray& fromCamera, double white, Vec3 beyond, const Guiding& guiding,
                     const Sampler& sampler) {
    const double near = world.eye.nearAlong(fromCamera);
    PathResult result = Path(world, fromCamera, near, white, beyond, guiding, sampler).trace();
    if (!result.catches) return result;
    // With the same numbers, both paths agree wherever neither meets a mesh.
    static const Guide none;
    result.caught = std::exchange(result.behind, Vec3(0));
    const PathResult open = Path(*world.withoutMeshes, fromCamera, near, white, beyond, {none}, sampler).trace();
    // Panes in front of the ground dim the backdrop, and are no shadow.
    result.unshadowed = open.behind * result.transmittance / glm::max(open.transmittance, 1e-300);
    const Ray onward{fromCamera.origin + result.distance * fromCamera.direction, fromCamera.direction};
    const PathResult sky = Path(*world.backdrop, onward, 0, white, beyond, {none}, sampler).trace();
    result.backdrop = (sky.behind + sky.inscatter) * result.transmittance;
    result.coverage = 0;
    return result;
}

void traceLux(const PathScene& world, const Ray& sensor, const Guiding& guiding, const Sampler& sampler,
              SensorPath& found) {
    Path(world, sensor, 0, 0, Vec3(0), guiding, sampler).measure(found);
}

double traceLuminance(const PathScene& world, const Ray& ray, const Guiding& guiding, const Sampler& sampler) {
    const PathResult result = Path(world, ray, 0, 0, Vec3(0), guiding, sampler).trace();
    return luminanceOf(result.behind + result.inscatter);
}

}  // namespace airlight::reference
