#include "trace/weathered_point.h"
#include "assets/weathering.h"

namespace airlight {

namespace {

glm::dvec4 weatheringAt(const SurfacePoint& point, std::size_t scale) {
    static const std::array<glm::dmat2, 3> scales = weatheringScales();
    return sampled(*weatheringTexture(), {}, scales.at(scale) * Vec2(point.position.x, point.position.z), false);
}

void tilt(SurfacePoint& point, Vec2 toward) {
    point.normal = glm::normalize(point.normal + Vec3(toward.x, 0, toward.y));
}

}  // namespace

void projectTextures(SurfacePoint& point) {
    const auto read = [&](TextureSlot slot) {
        const Texture& map = point.surface->textures.at(slot);
        const Vec2 uv = Vec2(point.position.x, point.position.z) * point.surface->material.textureScale;
        return map.bitmap ? Vec3(sampled(*map.bitmap, {}, uv, contentOf(slot) == TextureContent::Color)) : Vec3(1);
    };
    point.color *= read(BaseColorMap);
    point.emission = read(EmissionMap);
    const Vec3 metalRough = read(MetalRoughMap);
    point.roughness = metalRough.g;
    point.metallic = metalRough.b;
    if (!point.surface->textures[NormalMap].bitmap) return;
    const Vec3 bump = 2.0 * read(NormalMap) - 1.0;
    tilt(point, Vec2(bump.x, -bump.y) / glm::max(bump.z, 0.1));
}

void mottle(SurfacePoint& point, double strength) {
    if (strength == 0) return;
    const glm::dvec4 fine = weatheringAt(point, 0) - 0.5;
    const double middle = weatheringAt(point, 1).r - 0.5;
    const double broad = weatheringAt(point, 2).r - 0.5;
    point.color *= 1.0 + strength * (0.3 * fine.r + Vec3(0.42, 0.38, 0.32) * middle + Vec3(0.26, 0.22, 0.16) * broad);
    tilt(point, -0.12 * strength * Vec2(fine.b, fine.a));
}

void wet(SurfacePoint& point) {
    const Material& material = point.surface->material;
    if (material.wetness == 0) return;
    const double level = weatheringAt(point, 1).g + (0.15 * (weatheringAt(point, 0).r - 0.5));
    const double filled = (1.5 * material.wetness) - 0.9;
    const double puddle =
        (1 - glm::smoothstep(filled - 0.06, filled + 0.06, level)) * glm::smoothstep(0.97, 0.995, point.faceNormal.y);
    point.color *= wetDarkening(material);
    point.roughness *= glm::mix(1.0, 0.35, glm::min(2 * material.wetness, 1.0)) * glm::mix(1.0, 0.06, puddle);
    point.normal = glm::normalize(glm::mix(point.normal, point.faceNormal, puddle));
}

}  // namespace airlight
