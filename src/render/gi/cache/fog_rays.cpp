#include "render/gi/cache/fog_rays.h"

#include <tbb/parallel_for.h>

namespace airlight::gi {
namespace {

constexpr int raysPerPoint = 4;
constexpr double usualCells = 64 * 36;

/// The cosine under which `share` of a Henyey-Greenstein lobe lies.
double cosineOfLobe(double g, double share) {
    const double even = (2 * share) - 1;
    if (std::abs(g) < 1e-3) return even;
    return glm::clamp((1 + (g * g) - std::pow((1 - (g * g)) / (1 + (g * even)), 2)) / (2 * g), -1.0, 1.0);
}

double lobeAt(double g, double cosine) {
    return (1 - (g * g)) / (4 * pi * std::pow(1 + (g * (g - (2 * cosine))), 1.5));
}

}  // namespace

FogRays traceFog(const TracedScene& scene, const SurfelMap& map, const Emitters& emitters, const PassContext& context) {
    const FrameParams& params = context.params;
    const Viewpoint& eye = params.viewpoint;
    std::vector<TurningFog> whole;
    for (const PlacedFog& fog : params.fogs) whole.emplace_back(fog).fog.noise.reset();
    const FogFlights seenFogs(whole);
    const glm::ivec2 cells = glm::clamp(glm::sqrt(glm::min(usualCells, 0.1 * params.size.width * params.size.height) *
                                                  Vec2(eye.aspect, 1 / eye.aspect)),
                                        1.0, 256.0);
    const int count = cells.x * cells.y;
    FogRays rays{cells, std::vector<glm::vec4>(shared::fogPointFields * shared::fogPoints * count),
                 std::vector<std::array<Link, 2>>(2 * shared::fogPoints * count)};
    const std::uint64_t sample = context.sample + (std::uint64_t{4099} * params.seed);
    tbb::parallel_for(0, shared::fogPoints * count, [&](int index) {
        const int cell = index % count;
        const int point = index / count;
        Rng rng((sample * shared::fogPoints * count) + index);
        const Vec2 place = (Vec2(glm::ivec2(cell % cells.x, cell / cells.x)) + Vec2(rng.inCube())) / Vec2(cells);
        const Ray view = eye.rayThrough(Vec2(2, -2) * (place - 0.5));
        const auto [flight, opacity] =
            seenFogs.pointAlong(view, scene.seenAlong(view, eye.nearAlong(view)).intersection.distance,
                                (point + rng.uniform()) / shared::fogPoints);
        if (flight.fog == nullptr) return;
        const Vec3 at = view.origin + flight.distance * view.direction;
        // Far out, fog has the light of the open.
        if (map.tree.find(at).cell == nullptr) return;
        const double g = flight.fog->fog.anisotropy;
        const Vec3 shifts = rng.inCube();
        Vec3 emitted(0);
        for (int n = 0; n < raysPerPoint; ++n) {
            const Vec3 direction = basisLookingAlong(-view.direction) *
                                   onSpiral(n, cosineOfLobe(g, (n + shifts.x) / raysPerPoint), shifts.y);
            const Hit hit = scene.follow({at, direction}, glm::fract(shifts.z + (n * std::numbers::sqrt2)), rng);
            rays.links[(((2 * point) + (n / 2)) * count) + cell].at(n % 2) = {map.surfelNear(hit, rng), direction,
                                                                              hit.tint, rng};
            emitted += emitters.fromRay(hit) / double{raysPerPoint};
        }
        if (!emitters.empty()) {
            const Emitters::Arrival arrival = emitters.sample(at, rng);
            emitted += arrival.illuminance * lobeAt(g, glm::dot(arrival.direction, view.direction));
        }
        const std::array<glm::vec4, shared::fogPointFields> fields{
            {{params.relative(at), opacity}, {view.direction, g}, {emitted, 0}}};
        for (int field = 0; field < shared::fogPointFields; ++field)
            rays.points[(((shared::fogPointFields * point) + field) * count) + cell] = fields.at(field);
    });
    return rays;
}

}  // namespace airlight::gi
