#include "render/gi/cache/pixel_rays.h"

#include <tbb/parallel_for.h>

#include "render/shaderlib/ggx.h"

namespace airlight::gi {
namespace {

constexpr int diffuseRays = 2 * shared::glossyPair;

/// Irrational strides (Roberts 2018): two for a direction, and one for a flight in fog.
Vec3 pointOfSequence(double index) {
    return glm::fract(0.5 + index * Vec3(0.7548776662466927, 0.5698402909980532, std::numbers::sqrt2));
}

/// specularAlbedo(), at a random one of the nearest points of a table.
Vec2 lobeAlbedo(double cosine, double roughness, Rng& rng) {
    constexpr int side = 16;
    static const std::vector<Vec2> table = [] {
        std::vector<Vec2> all;
        for (int i = 0; i < side * side; ++i) {
            const Vec2 at = Vec2(glm::ivec2(i % side, i / side)) / (side - 1.0);
            all.push_back(specularAlbedo(glm::max(at.x * at.x, 1e-4), at.y));
        }
        return all;
    }();
    const glm::ivec2 at(glm::clamp(Vec2(std::sqrt(cosine), roughness), 0.0, 1.0) * (side - 1.0) + 0.999 * rng.uniform());
    return table[at.x + (side * at.y)];
}

/// The rays from one point of a surface.
class Look {
public:
    Look(const TracedScene& scene, const SurfelMap& map, const Emitters& emitters, const Hit& seen, double width,
         std::uint64_t seed)
        : scene_(scene),
          map_(map),
          emitters_(emitters),
          medium_(scene.mediumAt(seen)),
          finish_(scene.finishAt(seen)),
          basis_(basisLookingAlong(-finish_.normal)),
          toEye_(-seen.ray.direction * basis_),
          width_(width),
          rng_(seed) {
        if (!emitters.empty()) arrival_ = emitters.sample(medium_.position, rng_);
        emitted = arrival_.illuminance * glm::max(glm::dot(arrival_.direction, medium_.normal), 0.0) / pi;
        if (!finish_.roughness) return;
        toEye_.z = glm::max(toEye_.z, 1e-3);
        perAlbedo_ = Vec2(finish_.reflectance, 1) /
                     glm::dot(Vec2(finish_.reflectance, 1), lobeAlbedo(toEye_.z, roughness(), rng_));
        mirrored = arrival_.illuminance * (1 - sharpness()) *
                   glm::dot(perAlbedo_, reflectionToward(toEye_, arrival_.direction * basis_, alpha()));
    }

    Link diffuse(Vec3 u) {
        const Hit hit = scene_.follow(
            {medium_.position, basisLookingAlong(-medium_.normal) * onSpiral(0, std::sqrt(u.x), u.y)}, u.z, rng_);
        emitted += emitters_.fromRay(hit) / double{diffuseRays};
        if (hit.fog == nullptr) nearness += 1 / (diffuseRays * (hit.intersection.distance + width_));
        return linkTo(hit, 1);
    }

    /// A smooth surface takes the sky from a finer picture than the surfels are.
    Link glossy(Vec3 u) {
        if (!finish_.roughness) return {};
        const Reflected reflected = reflectedRay(toEye_, alpha(), u);
        const double weight = glm::min<double>(glm::dot(perAlbedo_, reflected.weight), shared::mostGlossyWeight);
        if (weight == 0) return {0, {0, 1, 0}, Vec3(0), rng_};
        Vec3 direction = basis_ * reflected.direction;
        direction -= 2 * glm::min(glm::dot(direction, medium_.normal), 0.0) * medium_.normal;
        const Hit hit = scene_.follow({medium_.position, direction}, u.z, rng_);
        if (!emitters_.empty() && hit.intersection.instance != nullptr) {
            mirrored += glm::mix(emitters_.fromRay(hit), scene_.mediumAt(hit).emission * hit.tint, sharpness()) *
                        weight / 2.0;
        }
        const double sharp = hit.intersection.distance == infinity && hit.tint == Vec3(1) ? sharpness() : 0;
        skyShare += sharp * weight / 2;
        return linkTo(hit, (1 - sharp) * weight / shared::mostGlossyWeight);
    }

    double roughness() const { return finish_.roughness.value_or(1); }

    Vec3 emitted{0}, mirrored{0};
    double skyShare = 0, nearness = 0;

private:
    double alpha() const { return glm::max(roughness() * roughness(), 1e-3); }
    double sharpness() const { return 1 - glm::smoothstep(0.15, 0.35, roughness()); }

    Link linkTo(const Hit& hit, double weight) {
        return {map_.surfelNear(hit, rng_), hit.ray.direction, weight * hit.tint, rng_};
    }

    const TracedScene& scene_;
    const SurfelMap& map_;
    const Emitters& emitters_;
    MediumSample medium_;
    Finish finish_;
    glm::dmat3 basis_;
    Vec3 toEye_;
    Vec2 perAlbedo_{0};  ///< Weighs a ray against the whole lobe, which shading multiplies by its albedo.
    double width_;
    Rng rng_;
    Emitters::Arrival arrival_;
};

}  // namespace

PixelRays tracePixels(const TracedScene& scene, const SurfelMap& map, const Emitters& emitters, const PassContext& context,
                      const Blocks& blocks) {
    const Viewpoint& eye = context.params.viewpoint;
    const glm::ivec2 size(context.params.size.width, context.params.size.height);
    const int count = blocks.count.x * blocks.count.y;
    PixelRays rays{std::vector<std::array<Link, 2>>((shared::glossyPair + 1) * count),
                   std::vector<glm::vec4>(shared::findingFields * count)};
    tbb::parallel_for(0, count, [&](int index) {
        const glm::ivec2 block(index % blocks.count.x, index / blocks.count.x);
        const Vec2 pixel = Vec2(glm::min(block * blocks.side + blocks.pick, size - 1)) + 0.5 + context.jitter;
        const Ray ray = eye.rayThrough(Vec2(2, -2) * (pixel / Vec2(size) - 0.5));
        const Hit seen = scene.seenAlong(ray, eye.nearAlong(ray));
        if (seen.intersection.distance == infinity) return;
        const int sample = context.lighting() + (4099 * (context.params.seed % 65536) % 65536);
        const int turn = (16 * sample) + (((block.x % 4) + (4 * (block.y % 4)) + (7 * sample)) % 16);
        const double width = blocks.side * context.params.pixelSpread() *
                             (eye.projection == Projection::Orthographic ? 1 : seen.intersection.distance);
        Look look(scene, map, emitters, seen, width, (std::uint64_t{1} * sample * count) + index);
        for (int n = 0; n < diffuseRays; ++n)
            rays.links[(n / 2 * count) + index].at(n % 2) = look.diffuse(pointOfSequence((turn * diffuseRays) + n));
        for (int n = 0; n < 2; ++n)
            rays.links[(shared::glossyPair * count) + index].at(n) = look.glossy(pointOfSequence((2 * turn) + n));
        rays.findings[(shared::foundDiffuse * count) + index] = {look.emitted, seen.intersection.distance};
        rays.findings[(shared::foundGlossy * count) + index] = {look.mirrored, look.skyShare};
        rays.findings[(shared::foundSurface * count) + index] = {seen.normal, look.roughness()};
        rays.findings[(shared::foundNearness * count) + index].x = static_cast<float>(look.nearness);
    });
    return rays;
}

}  // namespace airlight::gi
