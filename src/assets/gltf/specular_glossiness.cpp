#include "assets/gltf/specular_glossiness.h"

#include <fmt/core.h>

#include <cmath>

#include "core/color.h"

namespace airlight::gltf {
namespace {

constexpr double dielectric = 0.04;

struct MetalRough {
    Vec3 base;
    double metallic;
    Vec3 tint;
};

/// Solves for the base colour b and metalness m that give the same two reflectances:
/// scattered = b (1 - m) (1 - 0.04), and specular = 0.04 (1 - m) + b m. The tint makes up for a duller dielectric.
MetalRough solve(Vec3 diffuse, Vec3 specular) {
    const Vec3 scattered = diffuse * (1 - largest(specular)) / (1 - dielectric);
    const double excess = luminanceOf(specular) - dielectric;
    if (excess <= 1e-9) return {glm::min(scattered, 1.0), 0, glm::min(specular / dielectric, 1.0)};
    const double linear = luminanceOf(scattered) + excess - dielectric;
    const double root = std::sqrt((linear * linear) + (4 * dielectric * excess));
    const double metallic = glm::clamp((root - linear) / (2 * dielectric), 0.0, 1.0);
    // The sum of the two equations, which stays sound at either end.
    const Vec3 base = scattered + specular - (dielectric * (1 - metallic));
    return {glm::clamp(base, 0.0, 1.0), metallic, Vec3(1)};
}

void bakeAll(const SpecularGlossiness& source, Baker& baker, Surface& surface) {
    const auto solved = [&](Vec3 diffuse, Vec3 specular) {
        return solve(diffuse * Vec3(source.diffuse), specular * Vec3(source.specular));
    };
    std::string factors;
    for (int i = 0; i < 4; ++i) factors += fmt::format(" {} {}", source.diffuse[i], source.specular[i]);
    const auto base = [&](glm::dvec4 diffuse, glm::dvec4 specular) {
        return glm::dvec4(solved(diffuse, specular).base, diffuse.a);
    };
    const auto metalRough = [&](glm::dvec4 specular, glm::dvec4 diffuse) {
        return glm::dvec4(1, 1 - (specular.a * source.specular.a), solved(diffuse, specular).metallic, 1);
    };
    const auto tint = [&](glm::dvec4 specular, glm::dvec4 /*none*/) {
        return glm::dvec4(solved(Vec3(0), specular).tint, 1);
    };
    surface.textures[BaseColorMap] =
        baker.bake(source.diffuseMap, source.specularMap, {"base" + factors, Baker::Encoding::Srgb, base});
    surface.textures[MetalRoughMap] =
        baker.bake(source.specularMap, source.diffuseMap, {"metal" + factors, Baker::Encoding::Linear, metalRough});
    surface.material.baseColor = Color::grey(1);
    surface.material.metallic = surface.material.roughness = 1;
    if (!source.specularMap.bitmap) return;
    surface.textures[SpecularMap] = baker.bake(source.specularMap, {}, {"tint" + factors, Baker::Encoding::Srgb, tint});
    surface.reflectanceTint = Vec3(1);
}

}  // namespace

void convert(const SpecularGlossiness& source, Baker& baker, Surface& surface) {
    const MetalRough plain = solve(source.diffuse, source.specular);
    surface.material.baseColor = toColor(plain.base);
    surface.material.opacity = source.diffuse.a;
    surface.material.metallic = plain.metallic;
    surface.material.roughness = 1 - source.specular.a;
    surface.reflectanceTint = plain.tint;
    surface.textures[BaseColorMap] = source.diffuseMap;
    // A dielectric's base colour is in proportion to its diffuse colour, so that texture serves as it is.
    if (source.specularMap.bitmap || (source.diffuseMap.bitmap && plain.metallic > 0)) bakeAll(source, baker, surface);
}

}  // namespace airlight::gltf
