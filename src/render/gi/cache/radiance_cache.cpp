#include "render/gi/cache/radiance_cache.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>

#include "render/gi/cache/encoding.h"
#include "render/gi/cache/path_doubling.h"
#include "render/gi/cache/probe_mixes.h"

namespace airlight::gi {
namespace {

using shared::linksPerSurfel;

constexpr int fewestProbeRays = 32, mostProbeRays = 512;
constexpr int raysPerSurfel = 48;

/// Each wave finds the surfels that the rays of the last one reach. Those of the last are left without links.
constexpr int mostWaves = 12;

/// Past this optical depth across a surfel, its rays hardly leave it.
constexpr double thickestSurfel = 3;

/// The rays of one probe or surfel. Ray n of source s is number s x count + n of a wave.
class RayBatch {
public:
    /// Without a normal they go all round.
    RayBatch(Vec3 from, Vec3 normal, int count, std::uint64_t seed)
        : from_(from),
          normal_(normal),
          count_(count),
          seed_(seed),
          directions_(count, Rng(seed)),
          shifts_(Rng(~seed).inCube()) {}

    Hit trace(const TracedScene& scene, int n) const {
        Rng rng((seed_ * mostProbeRays) + n);
        const Vec3 direction = normal_ == Vec3(0) ? directions_[n]
                                                  : basisLookingAlong(-normal_) *
                                                        onSpiral(n, std::sqrt((n + shifts_.x) / count_), shifts_.y);
        // Opposite rays fly alike, or one would take all the short flights.
        const int pair = n / 2;
        return scene.follow({from_, direction}, glm::fract(shifts_.z + (pair * std::numbers::sqrt2) + (0.5 * n)), rng);
    }

private:
    Vec3 from_, normal_;
    int count_;
    std::uint64_t seed_;
    DirectionSampler directions_;
    Vec3 shifts_;
};

struct Surfel {
    MediumSample medium;
    Bounds cube;
    bool takesOpenLight = false;
    std::array<Link, linksPerSurfel> links;
};

class CacheBuilder {
public:
    CacheBuilder(const TracedScene& scene, const Emitters& emitters, const Region& region, Budget budget, bool bounces)
        : scene_(scene),
          emitters_(emitters),
          bounces_(bounces),
          cache_{std::make_unique<SurfelMap>(scene, region, budget.cells, budget.finestAngle)},
          surfels_(shared::blackSurfel + 1) {
        probeRays_ = 2 * std::clamp<int>(budget.rays / (2 * (gathering_ + 1)), fewestProbeRays / 2, mostProbeRays / 2);
    }

    RadianceCache build() {
        tbb::parallel_invoke([&] { traceAll(); },
                             [&] {
                                 cache_.cells = cellTableOf(map_.tree, map_.lattice);
                                 cache_.hanging = hangingMixes(map_.lattice);
                                 cache_.smoothing = smoothingMixes(map_.lattice);
                             });
        return std::move(cache_);
    }

private:
    void traceAll() {
        traceProbes();
        std::size_t traced = shared::blackSurfel + 1;
        for (int wave = 0; wave < mostWaves && traced < surfels_.size(); ++wave)
            traceSurfels(std::exchange(traced, surfels_.size()));
        encodeSurfels();
    }

    /// A probe keeps its rays from one tree to the next.
    static std::uint64_t seedOf(const Probe& probe) { return glm::dot(Vec3(probe.at), Vec3(1, 0x1p17, 0x1p34)); }

    RayBatch raysOf(const Probe& probe) const {
        return {map_.tree.pointAt(probe.at), Vec3(0), probeRays_, seedOf(probe)};
    }

    RayBatch raysOf(std::size_t surfel) const {
        return {surfels_[surfel].medium.position, surfels_[surfel].medium.normal, linksPerSurfel, surfel};
    }

    std::uint32_t slotOf(const Hit& hit) const {
        return bounces_ || hit.intersection.distance == infinity ? map_.slots.slotOf(hit) : shared::blackSurfel;
    }

    /// A little before a ray's end, from the region's corner.
    glm::vec3 approachOf(const Hit& hit) const {
        if (hit.intersection.distance == infinity) return {};
        const double back =
            hit.fog != nullptr ? 0 : glm::min(map_.slots.cubeOf(hit).size().x, hit.intersection.distance / 2);
        return hit.position() - (back * hit.ray.direction) - map_.tree.region.corner;
    }

    bool sees(glm::vec3 approach, std::uint32_t index) const {
        const Surfel& surfel = surfels_[index];
        if (index <= shared::blackSurfel || surfel.cube.size().x == 0) return true;
        const Vec3 from = Vec3(approach) + map_.tree.region.corner;
        const Vec3 way = surfel.medium.position - from;
        const double distance = glm::length(way);
        return distance == 0 || !scene_.rays.blocks({from, way / distance}, 0.99 * distance);
    }

    /// Turns a wave's slots into surfels. A slot may span a curtain, so a ray takes only one that it could have
    /// reached. `retrace` gives the hit of one of the rays.
    template <class Retrace>
    void addSurfels(std::span<std::uint32_t> rays, std::span<const glm::vec3> approaches, const Retrace& retrace) {
        constexpr std::uint32_t tries = 3;
        std::vector<std::uint32_t> slots(rays.begin(), rays.end());
        settle(rays, retrace);
        tbb::parallel_for(std::size_t{0}, rays.size(), [&](std::size_t ray) {
            const std::uint32_t slot = std::exchange(slots[ray], 0);
            const std::uint32_t first = rays[ray];
            for (std::uint32_t tried = 1; !sees(approaches[ray], rays[ray]); ++tried) {
                rays[ray] = map_.finder.after(slot, rays[ray]);
                if (tried < tries && rays[ray] != first) continue;
                slots[ray] = slot + map_.slots.count();
                break;
            }
        });
        std::vector<std::uint32_t> hidden;
        for (std::uint32_t ray = 0; ray < slots.size(); ++ray)
            if (slots[ray] != 0) hidden.push_back(ray);
        std::erase(slots, 0);
        settle(slots, [&](std::uint32_t index) { return retrace(hidden[index]); });
        for (std::size_t index = 0; index < hidden.size(); ++index) rays[hidden[index]] = slots[index];
    }

    template <class Retrace>
    void settle(std::span<std::uint32_t> rays, const Retrace& retrace) {
        const std::vector<std::uint32_t> winners = map_.finder.settle(rays, raysPerSurfel);
        const std::size_t first = surfels_.size();
        surfels_.resize(first + winners.size());
        tbb::parallel_for(std::size_t{0}, winners.size(), [&](std::size_t i) {
            const Hit hit = retrace(winners[i]);
            Surfel& surfel = surfels_[first + i];
            surfel = {scene_.mediumAt(hit), map_.slots.cubeOf(hit)};
            const double width = surfel.cube.size().x;
            surfel.takesOpenLight = width == 0 || (hit.extinction * width > thickestSurfel &&
                                                   !scene_.rays.blocks({surfel.medium.position, {0, 1, 0}}, infinity));
            // The emitters stand for what surfaces give off.
            if (hit.fog == nullptr) surfel.medium.emission = Vec3(0);
        });
    }

    void traceProbe(std::size_t index, std::span<std::uint32_t> slots, glm::vec3* approaches) {
        const Probe& probe = map_.lattice.probes[index];
        const RayBatch rays = raysOf(probe);
        Rng rng(seedOf(probe) + 1);
        std::array<glm::vec4, shared::harmonicCount> sums{};
        const auto add = [&](Vec3 direction, glm::vec4 value) {
            if (value == glm::vec4(0)) return;
            const auto weights = projectionOf(direction);
            for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weights[i] * value;
        };
        for (int n = 0; n < probeRays_; ++n) {
            const Hit hit = rays.trace(scene_, n);
            slots[n] = slotOf(hit);
            approaches[n] = approachOf(hit);
            linkAt(cache_.probeLinks, index, n) = Link(0, hit.ray.direction, hit.tint, rng);
            add(hit.ray.direction, {emitters_.fromRay(hit), hit.open ? 1 : 0});
            if (emitters_.empty()) continue;
            const Emitters::Arrival arrival = emitters_.sample(hit.ray.origin, rng);
            add(arrival.direction, {arrival.illuminance / (4 * pi), 0});
        }
        for (int i = 0; i < shared::harmonicCount; ++i)
            cache_.emitted.at(index, i) = sums.at(i) / static_cast<float>(probeRays_);
    }

    void traceProbes() {
        const std::vector<Probe>& probes = map_.lattice.probes;
        std::vector<std::uint32_t> slots;
        std::vector<glm::vec3> approaches;
        // Fresh memory is slow to clear.
        tbb::parallel_invoke([&] { cache_.probeLinks = {gathering_, probeRays_ / 2}; },
                             [&] { cache_.emitted = {probes.size(), shared::harmonicCount}; },
                             [&] { slots.resize(gathering_ * probeRays_); },
                             [&] { approaches.resize(gathering_ * probeRays_); });
        tbb::parallel_for(std::size_t{0}, gathering_, [&](std::size_t i) {
            traceProbe(i, std::span(slots).subspan(i * probeRays_, probeRays_), &approaches[i * probeRays_]);
        });
        addSurfels(slots, approaches, [&](std::uint32_t ray) {
            return raysOf(probes[ray / probeRays_]).trace(scene_, static_cast<int>(ray % probeRays_));
        });
        tbb::parallel_for(0, probeRays_, [&](int n) {
            for (std::size_t i = 0; i < gathering_; ++i)
                linkAt(cache_.probeLinks, i, n).retarget(slots[(i * probeRays_) + n]);
        });
    }

    void traceSurfel(std::size_t index, std::span<std::uint32_t> slots, glm::vec3* approaches) {
        MediumSample& medium = surfels_[index].medium;
        const RayBatch rays = raysOf(index);
        Rng rng(~index);
        for (int n = 0; n < linksPerSurfel; ++n) {
            const Hit hit = rays.trace(scene_, n);
            slots[n] = slotOf(hit);
            approaches[n] = approachOf(hit);
            surfels_[index].links.at(n) = Link(0, hit.ray.direction, medium.albedo * hit.tint, rng);
            if (emitters_.empty()) continue;
            const Emitters::Arrival arrival = emitters_.sample(medium.position, rng);
            const double facing =
                medium.normal == Vec3(0) ? 0.25 : glm::max(glm::dot(medium.normal, arrival.direction), 0.0);
            medium.emission +=
                medium.albedo * (emitters_.fromRay(hit) + arrival.illuminance * (facing / pi)) / double{linksPerSurfel};
        }
    }

    void traceSurfels(std::size_t first) {
        const std::size_t end = surfels_.size();
        std::vector<std::uint32_t> slots((end - first) * linksPerSurfel, shared::blackSurfel);
        std::vector<glm::vec3> approaches(slots.size());
        tbb::parallel_for(first, end, [&](std::size_t i) {
            if (!surfels_[i].takesOpenLight) {
                traceSurfel(i, std::span(slots).subspan((i - first) * linksPerSurfel, linksPerSurfel),
                            &approaches[(i - first) * linksPerSurfel]);
            }
        });
        addSurfels(slots, approaches, [&](std::uint32_t ray) {
            return raysOf(first + (ray / linksPerSurfel)).trace(scene_, ray % linksPerSurfel);
        });
        for (std::size_t ray = 0; ray < slots.size(); ++ray)
            surfels_[first + (ray / linksPerSurfel)].links.at(ray % linksPerSurfel).retarget(slots[ray]);
    }

    void encodeSurfels() {
        cache_.surfelFields = {surfels_.size(), shared::surfelFields};
        cache_.surfelLinks = {surfels_.size(), linksPerSurfel / 2};
        cache_.surfels.resize(surfels_.size());
        tbb::parallel_for(std::size_t{0}, surfels_.size(), [&](std::size_t i) {
            const auto& [medium, cube, takesOpenLight, links] = surfels_[i];
            cache_.surfels[i] = medium;
            cache_.surfelFields.at(i, shared::surfelPlace) = {medium.position - map_.tree.region.corner, cube.size().x};
            cache_.surfelFields.at(i, shared::surfelMiddle) = {cube.centre() - map_.tree.region.corner, 0};
            cache_.surfelFields.at(i, shared::surfelNormal) = {medium.normal, medium.anisotropy};
            cache_.surfelFields.at(i, shared::surfelAlbedo) = {medium.albedo, takesOpenLight ? 1 : 0};
            cache_.surfelFields.at(i, shared::surfelGloss) = medium.gloss;
            cache_.surfelFields.at(i, shared::surfelEmission) = {medium.emission, 0};
            for (int n = 0; n < linksPerSurfel; ++n) linkAt(cache_.surfelLinks, i, n) = links.at(n);
        });
        surfels_ = {};
        addDoubledLinks(cache_.surfelLinks, cache_.surfels);
    }

    const TracedScene& scene_;
    const Emitters& emitters_;
    bool bounces_;
    RadianceCache cache_;
    SurfelMap& map_ = *cache_.map;
    std::size_t gathering_ = std::ranges::count_if(map_.lattice.probes, &Probe::gathers);
    int probeRays_ = 0;
    std::vector<Surfel> surfels_;
};

}  // namespace

RadianceCache build(const TracedScene& scene, const Emitters& emitters, const Region& region, Budget budget,
                    bool bounces) {
    return CacheBuilder(scene, emitters, region, budget, bounces).build();
}

}  // namespace airlight::gi
