#include "reference/bsdf.h"

#include "core/color.h"
#include "reference/directions.h"

namespace airlight::reference {
namespace {

double alphaOf(double roughness) { return glm::max(squared(roughness), 1e-3); }

/// The cosine over Smith's masking term is the mean of the cosine and this.
double maskingRoot(double cosine, double alpha) { return std::sqrt(glm::mix(squared(cosine), 1.0, squared(alpha))); }

double grazingShare(double cosine) { return squared(squared(1 - cosine)) * (1 - cosine); }

/// A facet that the eye sees, about a normal of +Z, from a spherical cap (Dupuy and Benyoub 2023).
Vec3 sampleFacet(Vec3 toEye, double alpha, Vec2 u) {
    const Vec3 stretch(alpha, alpha, 1);
    const Vec3 eye = glm::normalize(toEye * stretch);
    return glm::normalize((roundAxis({0, 0, 1}, glm::mix(1.0, -eye.z, u.x), u.y) + eye) * stretch);
}

/// The GGX lobe's albedo is F0 x + F90 y.
class AlbedoTable {
public:
    AlbedoTable() {
        for (int row = 0; row <= cells; ++row) {
            for (int column = 0; column <= cells; ++column) {
                values_[row][column] =
                    integrate(glm::max(squared(1.0 * column / cells), 1e-3), alphaOf(1.0 * row / cells));
            }
        }
        constexpr int steps = 256;
        for (int row = 0; row <= cells; ++row) {
            for (int i = 0; i < steps; ++i)
                means_[row] += at((i + 0.5) / steps, 1.0 * row / cells) * (2 * (i + 0.5) / (steps * steps));
        }
    }

    Vec2 at(double cosine, double roughness) const {
        const auto inRow = [&](const Row& row) { return between(row, std::sqrt(cosine), std::identity()); };
        return between(values_, roughness, inRow);
    }

    /// Weighted by the cosine.
    Vec2 mean(double roughness) const { return between(means_, roughness, std::identity()); }

private:
    static constexpr int cells = 32;
    using Row = std::array<Vec2, cells + 1>;

    template <class List, class Read>
    static Vec2 between(const List& list, double share, const Read& read) {
        const int low = glm::clamp(static_cast<int>(share * cells), 0, cells - 1);
        return glm::mix(read(list[low]), read(list[low + 1]), (share * cells) - low);
    }

    static Vec2 integrate(double cosine, double alpha) {
        constexpr int samples = 610;
        const Vec3 eye(std::sqrt(1 - squared(cosine)), 0, cosine);
        Vec2 sum(0);
        for (int i = 0; i < samples; ++i) {
            const Vec3 facet = sampleFacet(eye, alpha, {(i + 0.5) / samples, glm::fract(i * std::numbers::phi)});
            const double out = glm::max(glm::reflect(-eye, facet).z, 0.0);
            const double kept = out * (cosine + maskingRoot(cosine, alpha)) /
                                ((out * maskingRoot(cosine, alpha)) + (cosine * maskingRoot(out, alpha)));
            const double grazing = grazingShare(glm::dot(eye, facet));
            sum += kept * Vec2(1 - grazing, grazing);
        }
        return sum / static_cast<double>(samples);
    }

    std::array<Row, cells + 1> values_{};
    Row means_{};
};

/// What a white lobe loses, because light that meets a second facet is left out of it.
double lostFrom(Vec2 albedo) { return glm::max(1 - albedo.x - albedo.y, 0.0); }

/// What comes out of that after any number of further facets (Kulla and Conty 2017).
Vec3 multipleFresnel(Vec3 reflectance, double meanLost) {
    const Vec3 mean = (20.0 * reflectance + 1.0) / 21.0;
    return mean * mean * (1 - meanLost) / (1.0 - mean * meanLost);
}

const AlbedoTable& albedoTable() {
    static const AlbedoTable table;
    return table;
}

}  // namespace

Bsdf::Bsdf(const SurfacePoint& point, Shading shading, Vec3 toEye)
    : point_(point),
      shading_(shading),
      toEye_(toEye),
      eyeCosine_(glm::clamp(glm::dot(point.normal, toEye), 1e-6, 1.0)) {
    const Surface& surface = *point.surface;
    const Material& material = surface.material;
    diffuse_ = toVector(material.baseColor) * point.color;
    double glossy = 0;
    Vec3 multipleAlbedo(0);
    if (shading == Shading::Pbr) {
        const double metallic = material.metallic * point.metallic;
        const Vec3 plain = glm::min(0.04 * surface.reflectanceTint * point.specular, 1.0) * surface.specularWeight;
        roughness_ = material.roughness * point.roughness;
        alpha_ = alphaOf(roughness_);
        dielectric_ = {largest(plain), surface.specularWeight * glm::min(4 * largest(point.specular), 1.0)};
        reflectance_ = glm::mix(plain, diffuse_, metallic);
        grazing_ = glm::mix(dielectric_.y, 1.0, metallic);
        const Vec2 albedo = albedoTable().at(eyeCosine_, roughness_);
        const Vec2 meanAlbedo = albedoTable().mean(roughness_);
        if (metallic > 0) {
            multipleAlbedo = multipleFresnel(diffuse_, lostFrom(meanAlbedo)) * (metallic * lostFrom(albedo));
            multiple_ = multipleAlbedo / (pi * glm::max(lostFrom(meanAlbedo), 1e-6));
        }
        meanEntering_ = glm::max(1 - glm::dot(dielectric_, meanAlbedo), 1e-6);
        diffuse_ *= (1 - metallic) * (1 - glm::dot(dielectric_, albedo));
        glossy = glm::dot(albedo, {largest(reflectance_), grazing_});
    }
    transmitted_ = diffuse_ * (material.transmission * point.transmission);
    diffuse_ = shading == Shading::Unlit ? Vec3(0) : diffuse_ - transmitted_;
    if (shading != Shading::Pbr && shading != Shading::Unlit) {
        mirror_ = toVector(material.reflect);
        diffuse_ *= 1.0 - mirror_;
        glossy = largest(mirror_);
    }
    glossyShare_ = glossy > 0 ? glossy / (glossy + largest(diffuse_ + multipleAlbedo)) : 0;
}

Reflection Bsdf::toward(Vec3 toLight) const {
    const double cosine = glm::min(glm::dot(point_.normal, toLight), 1.0);
    if (cosine <= 0) return {};
    Reflection result{diffuse_ * (cosine / pi), Vec3(0), (1 - glossyShare_) * cosine / pi};
    if (shading_ != Shading::Pbr) return result;
    const Vec3 facet = glm::normalize(toLight + toEye_);
    const double facets =
        squared(alpha_) / (pi * squared(glm::mix(1.0, squared(alpha_), squared(glm::dot(facet, point_.normal)))));
    const double eyeRoot = maskingRoot(eyeCosine_, alpha_);
    const Vec3 fresnel = glm::mix(reflectance_, Vec3(grazing_), grazingShare(glm::dot(facet, toLight)));
    const Vec2 albedo = albedoTable().at(cosine, roughness_);
    result.diffuse *= (1 - glm::dot(dielectric_, albedo)) / meanEntering_;
    result.specular =
        fresnel * (facets * cosine / (2 * ((cosine * eyeRoot) + (eyeCosine_ * maskingRoot(cosine, alpha_)))));
    result.specular += multiple_ * (lostFrom(albedo) * cosine);
    result.density += glossyShare_ * facets / (2 * (eyeCosine_ + eyeRoot));
    return result;
}

Reflection Bsdf::classicToward(Vec3 toLight) const {
    Reflection result = toward(toLight);
    const Material& material = point_.surface->material;
    const double cosine = glm::dot(point_.normal, toLight);
    if (shading_ == Shading::HalfLambert)
        result.diffuse = diffuse_ * (std::pow(glm::max((cosine + 1) / 2, 0.0), material.wrapPower) / pi);
    if (cosine <= 0 || (shading_ != Shading::Phong && shading_ != Shading::BlinnPhong)) return result;
    const double alignment = shading_ == Shading::Phong ? glm::dot(glm::reflect(-toLight, point_.normal), toEye_)
                                                        : glm::dot(point_.normal, glm::normalize(toLight + toEye_));
    if (alignment > 0) {
        result.specular = toVector(material.specular) * point_.specular * (1.0 - mirror_) *
                          (std::pow(alignment, material.shininess) / pi);
    }
    return result;
}

Bounce Bsdf::sample(double lobe, Vec2 u) const {
    Bounce bounce;
    if (lobe >= glossyShare_) {
        bounce.direction = sampleCosine(point_.normal, u);
    } else if (shading_ != Shading::Pbr) {
        return {glm::reflect(-toEye_, point_.normal), mirror_ / glossyShare_, infinity};
    } else {
        const glm::dmat3 frame = frameRound(point_.normal);
        bounce.direction = glm::reflect(-toEye_, frame * sampleFacet(toEye_ * frame, alpha_, u));
    }
    const Reflection reflection = toward(bounce.direction);
    bounce.density = reflection.density;
    if (bounce.density > 0) bounce.weight = (reflection.diffuse + reflection.specular) / bounce.density;
    return bounce;
}

}  // namespace airlight::reference
