#include "render/shaderlib/ggx.h"

#include <cmath>

namespace airlight {
namespace {

double masking(double cosine, double alpha) { return std::sqrt(glm::mix(cosine * cosine, 1.0, alpha * alpha)); }

/// Fresnel's two terms, over what both directions' masking divides by.
Vec2 unmasked(Vec3 toEye, Vec3 toLight, double alpha) {
    if (toLight.z <= 0) return Vec2(0);
    const double grazing = 1 - glm::dot(toEye, glm::normalize(toEye + toLight));
    const double fresnel = grazing * grazing * grazing * grazing * grazing;
    return Vec2(1 - fresnel, fresnel) * toLight.z /
           ((toLight.z * masking(toEye.z, alpha)) + (toEye.z * masking(toLight.z, alpha)));
}

}  // namespace

/// From a spherical cap (Dupuy and Benyoub 2023).
Reflected reflectedRay(Vec3 toEye, double alpha, Vec2 u) {
    const Vec3 stretch(alpha, alpha, 1);
    const Vec3 stretched = glm::normalize(toEye * stretch);
    const double z = glm::mix(1.0, -stretched.z, u.x);
    const Vec2 round = Vec2(std::cos(2 * pi * u.y), std::sin(2 * pi * u.y)) * std::sqrt(glm::max(1 - (z * z), 0.0));
    const Vec3 toLight = glm::reflect(-toEye, glm::normalize((Vec3(round, z) + stretched) * stretch));
    return {toLight, unmasked(toEye, toLight, alpha) * (toEye.z + masking(toEye.z, alpha))};
}

Vec2 reflectionToward(Vec3 toEye, Vec3 toLight, double alpha) {
    if (toLight.z <= 0) return Vec2(0);
    const Vec3 facet = glm::normalize(toEye + toLight) / Vec3(alpha, alpha, 1);
    return unmasked(toEye, toLight, alpha) / (2 * pi * std::pow(alpha * glm::dot(facet, facet), 2));
}

Vec2 specularAlbedo(double cosine, double roughness) {
    constexpr int samples = 256;
    const Vec3 toEye(std::sqrt(1 - (cosine * cosine)), 0, cosine);
    Vec2 sum(0);
    for (int i = 0; i < samples; ++i)
        sum += reflectedRay(toEye, roughness * roughness, {(i + 0.5) / samples, i * std::numbers::phi}).weight;
    return sum / double{samples};
}

}  // namespace airlight
