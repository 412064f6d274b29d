#include "render/shading/albedo_table.h"

#include <cmath>
#include <span>

#include "render/shading/material_data.h"

namespace airlight {

glm::dvec2 specularAlbedo(double cosine, double roughness) {
    constexpr int samples = 256;
    const double alpha = roughness * roughness;
    const Vec3 toEye(std::sqrt(1 - (cosine * cosine)), 0, cosine);
    const Vec3 stretched = glm::normalize(Vec3(alpha * toEye.x, 0, toEye.z));
    const auto masking = [&](double c) { return std::sqrt((alpha * alpha) + ((1 - (alpha * alpha)) * c * c)); };
    glm::dvec2 sum(0);
    for (int i = 0; i < samples; ++i) {
        // Visible normals, from a spherical cap (Dupuy and Benyoub 2023).
        const double z = glm::mix(1.0, -stretched.z, (i + 0.5) / samples);
        const double angle = 2 * pi * i * std::numbers::phi;
        const Vec3 cap = Vec3(glm::dvec2(std::cos(angle), std::sin(angle)) * std::sqrt(1 - (z * z)), z) + stretched;
        const Vec3 halfway = glm::normalize(cap * Vec3(alpha, alpha, 1));
        const double light = glm::reflect(-toEye, halfway).z;
        if (light <= 0) continue;
        const double unshadowed =
            light * (cosine + masking(cosine)) / ((light * masking(cosine)) + (cosine * masking(light)));
        const double fresnel = std::pow(1 - glm::dot(toEye, halfway), 5);
        sum += unshadowed * glm::dvec2(1 - fresnel, fresnel);
    }
    return sum / double{samples};
}

std::vector<glm::vec4> buildAlbedoTable() {
    constexpr int side = shared::albedoTableSide;
    std::vector<glm::vec4> table;
    for (int row = 0; row < side; ++row) {
        glm::dmat4 normalEquations(0);
        glm::dvec4 moments(0);
        double weights = 0;
        for (int column = 0; column < side; ++column) {
            const double root = glm::max(column / (side - 1.0), 0.01);
            const glm::dvec2 albedo = specularAlbedo(root * root, row / (side - 1.0));
            table.emplace_back(albedo, 0, 0);
            // Light at this angle counts by its cosine, and by the width of its column.
            const double weight = root * root * root * (column == side - 1 ? 0.5 : 1);
            const glm::dvec4 basis = glm::pow(glm::dvec4(1 - (root * root) + 1e-12), glm::dvec4(0, 1, 3, 7));
            normalEquations += weight * glm::outerProduct(basis, basis);
            moments += weight * basis * (1 - (albedo.x * shared::dielectricReflectance) - albedo.y);
            weights += weight;
        }
        for (glm::vec4& texel : std::span(table).last(side)) texel.z = static_cast<float>(1 - (moments.x / weights));
        table.emplace_back(glm::inverse(normalEquations) * moments);
    }
    return table;
}

}  // namespace airlight
