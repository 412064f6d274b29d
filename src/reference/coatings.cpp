#include "reference/coatings.h"

#include <algorithm>

namespace airlight::reference {

namespace {

constexpr Vec2 coatFresnel(0.04, 1);

/// Estevez and Kulla's fibres (2017), with Neubelt and Pettineo's visibility (2013).
double sheenLobe(double halfCosine, double eyeCosine, double lightCosine, double roughness) {
    const double power = 1 / squared(glm::max(roughness, 0.15));
    return (2 + power) * std::pow(glm::max(1 - squared(halfCosine), 0.0), power / 2) /
           (8 * pi * (eyeCosine + lightCosine - (eyeCosine * lightCosine)));
}

/// It passes 1 at a grazing angle, where the lobe is then scaled down.
double sheenAlbedoAt(double cosine, double roughness) {
    static const AlbedoTable<double> table(24, [](double eyeCosine, double rough) {
        constexpr int samples = 987;
        const Vec3 eye(std::sqrt(1 - squared(eyeCosine)), 0, eyeCosine);
        double sum = 0;
        for (int i = 0; i < samples; ++i) {
            const Vec2 u = latticePoint(i, samples);
            sum += u.x * sheenLobe(glm::normalize(eye + roundAxis({0, 0, 1}, u.x, u.y)).z, eyeCosine, u.x, rough);
        }
        return 2 * pi * sum / samples;
    });
    return table.at(cosine, roughness);
}

}  // namespace

Vec3 thinFilmFresnel(double cosine, Vec3 base, double index, double thickness) {
    // Each channel is a Gaussian band of wave numbers, which damps the higher orders of Airy's sum.
    constexpr Vec3 wavelengths(612, 549, 462);
    constexpr Vec3 widths(24, 28, 20);
    const double inner = std::sqrt(1 - ((1 - squared(cosine)) / squared(index)));
    const Vec3 root = glm::sqrt(glm::min(base, 0.9999));
    const Vec3 baseIndex = (1.0 + root) / (1.0 - root);
    const Vec3 amplitude = (baseIndex - index) / (baseIndex + index);
    const double top = dielectricFresnel(cosine, index);
    const Vec3 bottom = glm::mix(amplitude * amplitude, Vec3(1), grazingShare(inner));
    const Vec3 echo = glm::sign(amplitude) * glm::sqrt(top * bottom);
    const Vec3 phase = 4 * pi * index * thickness * inner / wavelengths;
    Vec3 sum(1);
    Vec3 weight(2);
    for (const double order : {1, 2, 3}) {
        weight *= -echo;
        const Vec3 blur = order * phase * widths / wavelengths;
        sum += weight * glm::cos(order * phase) * glm::exp(-blur * blur / 2.0);
    }
    return glm::clamp(1.0 - (1 - top) * (1.0 - bottom) * sum / glm::max(1.0 - echo * echo, 1e-9), 0.0, 1.0);
}

Coatings::Coatings(const SurfaceLayers& layers, Vec3 normal, Vec3 toEye)
    : layers_(layers),
      normal_(normal),
      toEye_(toEye),
      eyeCosine_(glm::clamp(glm::dot(normal, toEye), 1e-6, 1.0)),
      coatFrame_(frameRound(glm::dot(layers.coatNormal, toEye) > 0 ? layers.coatNormal : normal)),
      coat_{Vec2(alphaOf(layers.coatRoughness))} {}

double Coatings::coatAlbedoAt(double cosine) const {
    return layers_.coat * glm::dot(ggxAlbedos().at(cosine, layers_.coatRoughness), coatFresnel);
}

double Coatings::coverAt(double cosine) const {
    const double sheen = largest(layers_.sheen) > 0
                             ? largest(layers_.sheen) * glm::min(sheenAlbedoAt(cosine, layers_.sheenRoughness), 1.0)
                             : 0;
    return 1 - ((1 - coatAlbedoAt(cosine)) * (1 - sheen));
}

Vec3 Coatings::toward(Vec3 toLight) const {
    const Vec3 eye = toEye_ * coatFrame_;
    const Vec3 light = toLight * coatFrame_;
    Vec3 sum(0);
    if (layers_.coat > 0 && light.z > 0) {
        const Vec3 facet = glm::normalize(eye + light);
        sum += layers_.coat * glm::mix(coatFresnel.x, 1.0, grazingShare(glm::dot(facet, light))) *
               coat_.facetsToward(facet) * coat_.visibility(eye, light) * light.z;
    }
    const double cosine = glm::min(glm::dot(normal_, toLight), 1.0);
    if (largest(layers_.sheen) == 0 || cosine <= 0) return sum;
    const double roughness = layers_.sheenRoughness;
    const double excess = std::max({1.0, sheenAlbedoAt(eyeCosine_, roughness), sheenAlbedoAt(cosine, roughness)});
    const double underCoat = 1 - glm::max(coatAlbedo(), coatAlbedoAt(cosine));
    return sum + layers_.sheen *
                     (sheenLobe(glm::dot(normal_, glm::normalize(toEye_ + toLight)), eyeCosine_, cosine, roughness) *
                      cosine * underCoat / excess);
}

Vec3 Coatings::sampleCoat(Vec2 u) const {
    return glm::reflect(-toEye_, coatFrame_ * coat_.sampleFacet(toEye_ * coatFrame_, u));
}

double Coatings::coatDensityToward(Vec3 toLight) const {
    const Vec3 facet = glm::normalize(toEye_ + toLight) * coatFrame_;
    return facet.z > 0 ? coat_.visibleDensity(toEye_ * coatFrame_, facet) / 4 : 0;
}

}  // namespace airlight::reference
