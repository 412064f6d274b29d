#include "render/indirect/web/web.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "render/indirect/web/encoding.h"
#include "render/indirect/web/probe_mixes.h"
#include "render/indirect/web/skipping.h"

namespace airlight::web {
namespace {

using shared::linksPerSite;

constexpr int fewestProbeRays = 32, mostProbeRays = 512;
constexpr int raysPerSite = 48;

/// Each wave finds the sites that the rays of the last one reach. Those of the last are left without links.
constexpr int mostWaves = 12;

/// Past this optical depth across a site, its rays hardly leave it.
constexpr double thickestSite = 3;

/// The rays of one probe or site. Ray n of source s is number s x count + n of a wave.
class Spray {
public:
    /// Without a normal they go all round.
    Spray(Vec3 from, Vec3 normal, int count, std::uint64_t seed)
        : from_(from),
          normal_(normal),
          count_(count),
          seed_(seed),
          fan_(count, Dice(seed)),
          shifts_(Dice(~seed).inCube()) {}

    Stop trace(const Space& space, int n) const {
        Dice dice((seed_ * mostProbeRays) + n);
        const Vec3 direction = normal_ == Vec3(0) ? fan_[n]
                                                  : basisLookingAlong(-normal_) *
                                                        onSpiral(n, std::sqrt((n + shifts_.x) / count_), shifts_.y);
        // Opposite rays fly alike, or one would take all the short flights.
        const int pair = n / 2;
        return space.follow({from_, direction}, glm::fract(shifts_.z + (pair * std::numbers::sqrt2) + (0.5 * n)), dice);
    }

private:
    Vec3 from_, normal_;
    int count_;
    std::uint64_t seed_;
    Fan fan_;
    Vec3 shifts_;
};

struct Site {
    Matter matter;
    Bounds cube;
    bool takesOpenLight = false;
    std::array<Link, linksPerSite> links;
};

class Weaver {
public:
    Weaver(const Space& space, const Emitters& emitters, const Region& region, Budget budget, bool bounces)
        : space_(space),
          emitters_(emitters),
          bounces_(bounces),
          web_{std::make_unique<SiteMap>(space, region, budget.cells, budget.finestAngle)},
          sites_(shared::blackSite + 1) {
        probeRays_ = 2 * std::clamp<int>(budget.rays / (2 * (gathering_ + 1)), fewestProbeRays / 2, mostProbeRays / 2);
    }

    Web weave() {
        traceProbes();
        std::size_t traced = shared::blackSite + 1;
        for (int wave = 0; wave < mostWaves && traced < sites_.size(); ++wave)
            traceSites(std::exchange(traced, sites_.size()));
        encodeSites();
        web_.cells = cellTableOf(map_.tree, map_.lattice);
        web_.hanging = hangingMixes(map_.lattice);
        web_.smoothing = smoothingMixes(map_.lattice);
        return std::move(web_);
    }

private:
    /// A probe keeps its rays from one tree to the next.
    static std::uint64_t seedOf(const Probe& probe) { return glm::dot(Vec3(probe.at), Vec3(1, 0x1p17, 0x1p34)); }

    Spray sprayOf(const Probe& probe) const {
        return {map_.tree.pointAt(probe.at), Vec3(0), probeRays_, seedOf(probe)};
    }

    Spray sprayOf(std::size_t site) const {
        return {sites_[site].matter.position, sites_[site].matter.normal, linksPerSite, site};
    }

    std::uint32_t slotOf(const Stop& stop) const {
        return bounces_ || stop.hit.distance == infinity ? map_.slots.slotOf(stop) : shared::blackSite;
    }

    /// Turns a wave's slots into sites. `retrace` gives the stop of one of its rays.
    template <class Retrace>
    void addSites(std::span<std::uint32_t> rays, const Retrace& retrace) {
        const std::vector<std::uint32_t> winners = map_.finder.settle(rays, raysPerSite);
        const std::size_t first = sites_.size();
        sites_.resize(first + winners.size());
        tbb::parallel_for(std::size_t{0}, winners.size(), [&](std::size_t i) {
            const Stop stop = retrace(winners[i]);
            Site& site = sites_[first + i];
            site = {space_.matterAt(stop), map_.slots.cubeOf(stop)};
            const double width = site.cube.size().x;
            site.takesOpenLight = width == 0 || (stop.extinction * width > thickestSite &&
                                                 !space_.rays.blocks({site.matter.position, {0, 1, 0}}, infinity));
            // The emitters stand for what surfaces give off.
            if (stop.fog == nullptr) site.matter.emission = Vec3(0);
        });
    }

    void traceProbe(std::size_t index, std::span<std::uint32_t> slots) {
        const Probe& probe = map_.lattice.probes[index];
        const Spray spray = sprayOf(probe);
        Dice dice(seedOf(probe) + 1);
        std::array<glm::vec4, shared::harmonicCount> sums{};
        const auto add = [&](Vec3 direction, glm::vec4 value) {
            if (value == glm::vec4(0)) return;
            const auto weights = projectionOf(direction);
            for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weights[i] * value;
        };
        for (int n = 0; n < probeRays_; ++n) {
            const Stop stop = spray.trace(space_, n);
            slots[n] = slotOf(stop);
            linkAt(web_.probeLinks, index, n) = Link(0, stop.ray.direction, stop.tint, dice);
            add(stop.ray.direction, {emitters_.fromRay(stop), stop.open ? 1 : 0});
            if (emitters_.empty()) continue;
            const Emitters::Arrival arrival = emitters_.sample(stop.ray.origin, dice);
            add(arrival.direction, {arrival.illuminance / (4 * pi), 0});
        }
        for (int i = 0; i < shared::harmonicCount; ++i)
            web_.emitted.at(index, i) = sums.at(i) / static_cast<float>(probeRays_);
    }

    void traceProbes() {
        const std::vector<Probe>& probes = map_.lattice.probes;
        web_.probeLinks = {gathering_, probeRays_ / 2};
        web_.emitted = {probes.size(), shared::harmonicCount};
        std::vector<std::uint32_t> slots(gathering_ * probeRays_);
        tbb::parallel_for(std::size_t{0}, gathering_,
                          [&](std::size_t i) { traceProbe(i, std::span(slots).subspan(i * probeRays_, probeRays_)); });
        addSites(slots, [&](std::uint32_t ray) {
            return sprayOf(probes[ray / probeRays_]).trace(space_, static_cast<int>(ray % probeRays_));
        });
        tbb::parallel_for(0, probeRays_, [&](int n) {
            for (std::size_t i = 0; i < gathering_; ++i)
                linkAt(web_.probeLinks, i, n).retarget(slots[(i * probeRays_) + n]);
        });
    }

    void traceSite(std::size_t index, std::span<std::uint32_t> slots) {
        Matter& matter = sites_[index].matter;
        const Spray spray = sprayOf(index);
        Dice dice(~index);
        for (int n = 0; n < linksPerSite; ++n) {
            const Stop stop = spray.trace(space_, n);
            slots[n] = slotOf(stop);
            sites_[index].links.at(n) = Link(0, stop.ray.direction, matter.albedo * stop.tint, dice);
            if (emitters_.empty()) continue;
            const Emitters::Arrival arrival = emitters_.sample(matter.position, dice);
            const double facing =
                matter.normal == Vec3(0) ? 0.25 : glm::max(glm::dot(matter.normal, arrival.direction), 0.0);
            matter.emission +=
                matter.albedo * (emitters_.fromRay(stop) + arrival.illuminance * (facing / pi)) / double{linksPerSite};
        }
    }

    void traceSites(std::size_t first) {
        const std::size_t end = sites_.size();
        std::vector<std::uint32_t> slots((end - first) * linksPerSite, shared::blackSite);
        tbb::parallel_for(first, end, [&](std::size_t i) {
            if (!sites_[i].takesOpenLight)
                traceSite(i, std::span(slots).subspan((i - first) * linksPerSite, linksPerSite));
        });
        addSites(slots, [&](std::uint32_t ray) {
            return sprayOf(first + (ray / linksPerSite)).trace(space_, ray % linksPerSite);
        });
        for (std::size_t ray = 0; ray < slots.size(); ++ray)
            sites_[first + (ray / linksPerSite)].links.at(ray % linksPerSite).retarget(slots[ray]);
    }

    void encodeSites() {
        web_.siteFields = {sites_.size(), shared::siteFields};
        web_.siteLinks = {sites_.size(), linksPerSite / 2};
        for (std::size_t i = 0; i < sites_.size(); ++i) {
            const auto& [matter, cube, takesOpenLight, links] = sites_[i];
            web_.sites.push_back(matter);
            web_.siteFields.at(i, shared::sitePlace) = {matter.position - map_.tree.region.corner, cube.size().x};
            web_.siteFields.at(i, shared::siteMiddle) = {cube.centre() - map_.tree.region.corner, 0};
            web_.siteFields.at(i, shared::siteNormal) = {matter.normal, matter.anisotropy};
            web_.siteFields.at(i, shared::siteAlbedo) = {matter.albedo, takesOpenLight ? 1 : 0};
            web_.siteFields.at(i, shared::siteGloss) = matter.gloss;
            web_.siteFields.at(i, shared::siteEmission) = {matter.emission, 0};
            for (int n = 0; n < linksPerSite; ++n) linkAt(web_.siteLinks, i, n) = links.at(n);
        }
        sites_ = {};
        addSkippingLinks(web_.siteLinks, web_.sites);
    }

    const Space& space_;
    const Emitters& emitters_;
    bool bounces_;
    Web web_;
    SiteMap& map_ = *web_.map;
    std::size_t gathering_ = std::ranges::count_if(map_.lattice.probes, &Probe::gathers);
    int probeRays_ = 0;
    std::vector<Site> sites_;
};

}  // namespace

Web weave(const Space& space, const Emitters& emitters, const Region& region, Budget budget, bool bounces) {
    return Weaver(space, emitters, region, budget, bounces).weave();
}

}  // namespace airlight::web
