#include "render/shaderlib/albedo_table.h"

#include <cmath>
#include <span>

#include "render/shaderlib/ggx.h"
#include "render/shaderlib/material_data.h"

namespace airlight {

std::vector<glm::vec4> buildAlbedoTable() {
    constexpr int side = shared::albedoTableSide;
    std::vector<glm::vec4> table;
    for (int row = 0; row < side; ++row) {
        glm::dmat4 normalEquations(0);
        glm::dmat2x4 moments(0);
        double weights = 0;
        for (int column = 0; column < side; ++column) {
            const double root = glm::max(column / (side - 1.0), 0.01);
            const glm::dvec2 albedo = specularAlbedo(root * root, row / (side - 1.0));
            table.emplace_back(albedo, 0, 0);
            // Light at this angle counts by its cosine, and by the width of its column.
            const double weight = root * root * root * (column == side - 1 ? 0.5 : 1);
            const glm::dvec4 basis = glm::pow(glm::dvec4(1 - (root * root) + 1e-12), glm::dvec4(0, 1, 3, 7));
            normalEquations += weight * glm::outerProduct(basis, basis);
            moments +=
                weight * glm::outerProduct(
                             basis, glm::max(1.0 - albedo.x * Vec2(shared::dielectricReflectance, 1) - albedo.y, 1e-6));
            weights += weight;
        }
        const Vec2 left = Vec2(moments[0].x, moments[1].x) / weights;
        for (glm::vec4& texel : std::span(table).last(side)) texel = {texel.x, texel.y, 1.0 - left};
        for (int i = 0; i < 2; ++i) table.emplace_back(glm::inverse(normalEquations) * moments[i] / left[i]);
    }
    return table;
}

std::vector<glm::vec4> buildSheenTable() {
    constexpr int side = shared::albedoTableSide, samples = 377;
    std::vector<glm::vec4> table(std::size_t{side} * (side + 2));
    for (int row = 0; row < side; ++row) {
        const double power = std::pow(glm::max(row / (side - 1.0), 0.15), -2);
        const std::span texels = std::span(table).subspan(std::size_t{1} * row * (side + 2), side);
        Vec2 mean(0);
        for (int column = 0; column < side; ++column) {
            const double root = glm::max(column / (side - 1.0), 0.03);
            const Vec3 eye(std::sqrt(1 - std::pow(root, 4)), 0, root * root);
            double sum = 0;
            for (int i = 0; i < samples; ++i) {
                const double z = (i + 0.5) / samples;
                const double turn = 2 * pi * i * std::numbers::phi;
                const Vec3 halfway =
                    glm::normalize(eye + Vec3(Vec2(std::cos(turn), std::sin(turn)) * std::sqrt(1 - (z * z)), z));
                sum += z * (2 + power) * std::pow(1 - (halfway.z * halfway.z), power / 2) /
                       (4 * samples * (z + eye.z - (z * eye.z)));
            }
            texels[column].x = static_cast<float>(sum);
            mean += root * root * root * Vec2(glm::min(sum, 1.0), 1);
        }
        for (glm::vec4& texel : texels) texel.y = static_cast<float>(mean.x / mean.y);
    }
    return table;
}

}  // namespace airlight
