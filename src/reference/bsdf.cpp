#include "reference/bsdf.h"
#include <numeric>

#include "core/color.h"
#include "reference/directions.h"

namespace airlight::reference {
namespace {

/// What a white lobe loses, because light that meets a second facet is left out of it.
double lostFrom(Vec2 albedo) { return glm::max(1 - albedo.x - albedo.y, 0.0); }

/// What comes out of that after any number of further facets (Kulla and Conty 2017).
Vec3 multipleFresnel(Vec3 reflectance, double meanLost) {
    const Vec3 mean = (20.0 * reflectance + 1.0) / 21.0;
    return mean * mean * (1 - meanLost) / (1.0 - mean * meanLost);
}

}  // namespace

Bsdf::Bsdf(const SurfacePoint& point, const SurfaceLayers& layers, Shading shading, Vec3 toEye)
    : point_(point), shading_(shading), toEye_(toEye) {
    const Material& material = point.surface->material;
    diffuse_ = toVector(material.baseColor) * point.color;
    if (shading == Shading::Pbr) {
        addPbr(layers);
    } else {
        transmitted_ = point.surface->bendsLight() ? Vec3(0) : diffuse_ * (material.transmission * point.transmission);
        mirror_ = shading == Shading::Unlit ? Vec3(0) : toVector(material.reflect);
        diffuse_ = shading == Shading::Unlit ? Vec3(0) : (diffuse_ - transmitted_) * (1.0 - mirror_);
        odds_[Glossy] = largest(mirror_);
    }
    odds_[Front] += largest(diffuse_) + 1e-30;
    const double total = std::reduce(odds_.begin(), odds_.end());
    for (double& odds : odds_) odds /= total;
}

void Bsdf::addPbr(const SurfaceLayers& layers) {
    const Surface& surface = *point_.surface;
    const Material& material = surface.material;
    const Vec3 color = diffuse_;
    const double metallic = material.metallic * point_.metallic;
    const double transmission = material.transmission * point_.transmission;
    frame_ = layers.anisotropy > 0
                 ? glm::dmat3(layers.tangent, glm::cross(point_.normal, layers.tangent), point_.normal)
                 : frameRound(point_.normal);
    eye_ = toEye_ * frame_;
    eye_.z = glm::clamp(eye_.z, 1e-6, 1.0);
    roughness_ = material.roughness * point_.roughness;
    ggx_.alpha = Vec2(alphaOf(roughness_));
    if (layers.anisotropy > 0) {
        ggx_.alpha.x = glm::mix(ggx_.alpha.y, 1.0, squared(layers.anisotropy));
        // It loses about as much as an even surface of the same mean slope.
        roughness_ = std::sqrt(glm::length(ggx_.alpha) / std::numbers::sqrt2);
    }

    const Vec3 plain =
        glm::min(surface.plainReflectance() * surface.reflectanceTint * point_.specular, 1.0) * surface.specularWeight;
    plain_ = {largest(plain), surface.specularWeight * glm::min(4 * largest(point_.specular), 1.0)};
    reflectance_ = glm::mix(plain, color, metallic);
    grazing_ = glm::mix(plain_.y, 1.0, metallic);
    iridescence_ = layers.iridescence;
    filmThickness_ = layers.filmThickness;
    std::tie(metallic_, plainColor_, metalColor_) = std::tie(metallic, plain, color);
    if (layers.coat > 0 || largest(layers.sheen) > 0) {
        eyeCover_ = coatings_.emplace(layers, point_.normal, toEye_).coverAt(eye_.z);
        odds_[Coat] = coatings_->coatAlbedo() > 0 ? glm::max(coatings_->coatAlbedo(), 0.1 * layers.coat) : 0;
        odds_[Front] = eyeCover_ - coatings_->coatAlbedo();
    }

    const Vec2 albedo = ggxAlbedos().at(eye_.z, roughness_);
    const Vec2 meanAlbedo = ggxAlbedos().mean(roughness_);
    if (metallic > 0) {
        const Vec3 multipleAlbedo = multipleFresnel(color, lostFrom(meanAlbedo)) * (metallic * lostFrom(albedo));
        multiple_ = multipleAlbedo / (pi * glm::max(lostFrom(meanAlbedo), 1e-6));
        odds_[Front] += largest(multipleAlbedo);
    }
    meanEntering_ = glm::max(1 - glm::dot(plain_, meanAlbedo), 1e-6);
    if (coatings_ || iridescence_ > 0) {
        // By Gauss's rule for a cosine-weighted mean.
        meanEntering_ = (0.0624 * enteringAt(0.1398)) + (0.2597 * enteringAt(0.4164)) + (0.4069 * enteringAt(0.7232)) +
                        (0.2710 * enteringAt(0.9429)) + 1e-6;
    }
    const double entering = (1 - metallic) * enteringAt(eye_.z);
    diffuse_ = color * (entering * (1 - transmission) * (1 - layers.translucency));
    back_ = layers.translucencyColor * (entering * (1 - transmission) * layers.translucency);
    odds_[Back] = largest(back_);
    odds_[Glossy] = glm::dot(albedo, {largest(reflectance_), grazing_}) + (iridescence_ * largest(fresnelAt(eye_.z)));

    glassShare_ = transmission * (1 - metallic);
    if (glassShare_ == 0) return;
    if (surface.refracts()) {
        // A ray crosses two faces, and takes the colour once.
        glassColor_ = glm::sqrt(color);
        dielectric_.emplace(eye_, roughness_, point_.front ? material.ior : 1 / material.ior);
        odds_[Glossy] *= 1 - glassShare_ + iridescence_;
        odds_[Glass] = glassShare_;
        return;
    }
    glassColor_ = color;
    const Vec3 through = color * (transmission * entering / (1 + glm::dot(plain_, albedo)));
    if (!surface.bendsLight()) {
        transmitted_ = through;
        return;
    }
    odds_[Glass] = largest(through) * (1 - lostFrom(albedo)) + 1e-6;
    odds_[Back] += largest(through) * lostFrom(albedo);
}

double Bsdf::roughShare() const {
    if (bends()) return 0;
    return 1 - odds_[Coat] - (odds_[Glossy] * (shading_ == Shading::Pbr ? 1 - glm::min(4 * ggx_.alpha.x, 1.0) : 1));
}

Vec3 Bsdf::filmedAt(double cosine, Vec3 reflectance, double grazing) const {
    const Vec3 bare = glm::mix(reflectance, Vec3(grazing), grazingShare(cosine));
    if (iridescence_ == 0) return bare;
    return glm::mix(bare, thinFilmFresnel(cosine, reflectance, point_.surface->material.iridescenceIor, filmThickness_),
                    iridescence_);
}

Vec3 Bsdf::fresnelAt(double cosine) const {
    if (iridescence_ == 0) return filmedAt(cosine, reflectance_, grazing_);
    return glm::mix(filmedAt(cosine, plainColor_, plain_.y), filmedAt(cosine, metalColor_, 1), metallic_);
}

double Bsdf::enteringAt(double cosine) const {
    double entering = 1 - glm::dot(plain_, ggxAlbedos().at(cosine, roughness_));
    if (coatings_) entering *= 1 - coatings_->coverAt(cosine);
    // A rough film shows its colours at every angle.
    if (iridescence_ > 0)
        entering = glm::min(entering, 1 - largest(filmedAt(glm::mix(cosine, 0.85, roughness_), plainColor_, plain_.y)));
    return entering;
}

Vec3 Bsdf::glossyToward(Vec3 light) const {
    const Vec3 facet = glm::normalize(light + eye_);
    const double cosine = glm::dot(facet, light);
    Vec3 fresnel = fresnelAt(cosine);
    if (dielectric_) {
        // Only what a film adds is not the dielectric's own.
        fresnel = glm::max(fresnel - glassShare_ * glm::mix(reflectance_, Vec3(grazing_), grazingShare(cosine)), 0.0);
    } else if (glassShare_ > 0) {
        // A pane's second face.
        fresnel *= 1.0 + glassShare_ * glassColor_ * glassColor_ * (1.0 - fresnel) / (1.0 + fresnel);
    }
    const Vec3 single = fresnel * (ggx_.facetsToward(facet) * ggx_.visibility(eye_, light) * light.z);
    return largest(multiple_) > 0 ? single + multiple_ * (lostFrom(ggxAlbedos().at(light.z, roughness_)) * light.z)
                                  : single;
}

Vec3 Bsdf::frostedToward(Vec3 light) const {
    const Vec2 eyeAlbedo = ggxAlbedos().at(eye_.z, roughness_);
    const Vec2 lightAlbedo = ggxAlbedos().at(light.z, roughness_);
    const double reflected = glm::max(glm::dot(plain_, eyeAlbedo), glm::dot(plain_, lightAlbedo));
    const double single = ggx_.facetsToward(glm::normalize(light + eye_)) * ggx_.visibility(eye_, light);
    const double multiple =
        lostFrom(eyeAlbedo) * lostFrom(lightAlbedo) / (pi * glm::max(lostFrom(ggxAlbedos().mean(roughness_)), 1e-6));
    return glassColor_ * (glassShare_ * (1 - reflected) / (1 + reflected) * (single + multiple) * light.z);
}

Reflection Bsdf::toward(Vec3 toLight) const {
    const double facing = glm::clamp(glm::dot(point_.normal, toLight), -1.0, 1.0);
    const bool behind = facing <= 0;
    if (facing == 0 || (behind && !takesLightFromBehind())) return {};
    const double cosine = std::abs(facing);
    Reflection result{(behind ? back_ : diffuse_) * (cosine / pi), Vec3(0), odds_[behind ? Back : Front] * cosine / pi};
    if (shading_ != Shading::Pbr) return result;

    const Vec3 light(Vec2(toLight * frame_), cosine);
    const double facets = ggx_.visibleDensity(eye_, glm::normalize(light + eye_)) / 4;
    result.diffuse *= enteringAt(cosine) / meanEntering_;
    if (!behind) {
        result.specular = glossyToward(light);
        result.density += odds_[Glossy] * facets;
    } else if (bends() && !dielectric_) {
        result.specular = frostedToward(light);
        result.density += odds_[Glass] * facets;
    }
    if (dielectric_) {
        const Dielectric::Response glass = dielectric_->toward({light.x, light.y, facing});
        const double filmed = iridescence_ > 0
                                  ? glm::min((1 - largest(filmedAt(eye_.z, plainColor_, plain_.y))) /
                                                 (1 - glm::mix(plain_.x, plain_.y, grazingShare(eye_.z)) + 1e-9),
                                             1.0)
                                  : 1;
        result.specular += glassShare_ * glass.value * (behind ? filmed * glassColor_ : Vec3(1));
        result.density += odds_[Glass] * glass.density;
    }
    if (!coatings_) return result;
    result.specular *= 1 - glm::max(eyeCover_, coatings_->coverAt(cosine));
    if (behind) return result;
    result.specular += coatings_->toward(toLight);
    result.density += odds_[Coat] * coatings_->coatDensityToward(toLight);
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
    std::size_t picked = 0;
    while (picked < Front && lobe >= odds_.at(picked)) lobe -= odds_.at(picked++);
    if (picked == Glossy && shading_ != Shading::Pbr)
        return {glm::reflect(-toEye_, point_.normal), mirror_ / odds_[Glossy], infinity};

    Bounce bounce;
    if (picked >= Back) {
        bounce.direction = sampleCosine(picked == Back ? -point_.normal : point_.normal, u);
    } else if (picked == Glass && dielectric_) {
        bounce.direction = frame_ * dielectric_->sample(lobe / odds_[Glass], u);
    } else {
        bounce.direction =
            picked == Coat ? coatings_->sampleCoat(u) : frame_ * glm::reflect(-eye_, ggx_.sampleFacet(eye_, u));
        if (glm::dot(bounce.direction, point_.normal) <= 0) return {};
        if (picked == Glass) bounce.direction = glm::reflect(bounce.direction, point_.normal);
    }
    const Reflection reflection = toward(bounce.direction);
    bounce.density = reflection.density;
    if (bounce.density > 0) bounce.weight = (reflection.diffuse + reflection.specular) / bounce.density;
    return bounce;
}

}  // namespace airlight::reference
