#include "support/formulas.h"

#include <cmath>

#include "core/math.h"

namespace airlight::test {

double specularLobe(Vec3 toEye, Vec3 toLight, double roughness, double reflectance) {
    const Vec3 halfway = glm::normalize(toEye + toLight);
    const double a2 = std::pow(roughness, 4);
    const double distribution = a2 / (pi * std::pow((halfway.y * halfway.y * (a2 - 1)) + 1, 2));
    const auto root = [&](double c) { return std::sqrt((c * c * (1 - a2)) + a2); };
    const double visibility = 0.5 / ((toLight.y * root(toEye.y)) + (toEye.y * root(toLight.y)));
    return distribution * visibility * (reflectance + ((1 - reflectance) * std::pow(1 - glm::dot(toEye, halfway), 5)));
}

double integratedAlbedo(double cosine, double roughness, double reflectance) {
    constexpr int steps = 200;
    double sum = 0;
    for (int i = 0; i < steps * steps; ++i) {
        const auto [ring, spoke] = std::div(i, steps);
        const Vec3 toLight =
            directionOf({90 + (180 * (spoke + 0.5) / steps), glm::degrees(std::asin((ring + 0.5) / steps))});
        sum += specularLobe({std::sqrt(1 - (cosine * cosine)), cosine, 0}, toLight, roughness, reflectance) * toLight.y;
    }
    return sum * 2 * pi / (steps * steps);
}

Arrival arrivalOf(const Light& light, Vec3 point) {
    const double intensity = light.intensity.value();
    if (light.kind == LightKind::Directional) return {-glm::normalize(light.direction), intensity, intensity};
    const double d = glm::distance(light.position, point);
    const Vec3 toLight = (light.position - point) / d;
    if (d > light.range.value_or(infinity)) return {toLight, 0, 0};
    double cone = 1;
    if (light.kind == LightKind::Spot) {
        const double cosine = glm::dot(-toLight, glm::normalize(light.direction));
        const double outer = std::cos(glm::radians(light.outerAngle));
        const double ramp = (cosine - outer) / (std::cos(glm::radians(light.innerAngle)) - outer);
        cone = light.spotExponent ? std::pow(glm::max(cosine, 0.0), *light.spotExponent)
                                  : std::pow(glm::clamp(ramp, 0.0, 1.0), 2);
    }
    const double falloff = light.attenuation ? 1 / glm::dot(*light.attenuation, Vec3(1, d, d * d))
                                             : (1 - std::pow(d / light.range.value_or(infinity), 4)) / (d * d);
    return {toLight, intensity * cone * falloff, intensity * cone};
}

}  // namespace airlight::test
