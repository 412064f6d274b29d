#include "reference/dielectric.h"
#include <map>
#include <mutex>

namespace airlight::reference {

namespace {

constexpr double smoothestLossy = 0.08;

double singleScatteringLoss(double cosine, double roughness, double eta) {
    constexpr int samples = 377;
    const Ggx ggx{Vec2(alphaOf(roughness))};
    const Vec3 eye(std::sqrt(1 - squared(cosine)), 0, cosine);
    const auto keptToward = [&](Vec3 out) {
        return 2 * std::abs(out.z) * ggx.visibility(eye, out) * (cosine + ggx.maskingRoot(eye));
    };
    double kept = 0;
    for (int i = 0; i < samples; ++i) {
        const Vec3 facet = ggx.sampleFacet(eye, latticePoint(i, samples));
        const double fresnel = dielectricFresnel(glm::dot(eye, facet), eta);
        if (const Vec3 out = glm::reflect(-eye, facet); out.z > 0) kept += fresnel * keptToward(out);
        if (const Vec3 out = fresnel < 1 ? glm::refract(-eye, facet, 1 / eta) : Vec3(0); out.z < 0)
            kept += (1 - fresnel) * keptToward(out);
    }
    return glm::max(1 - (kept / samples), 0.0);
}

/// From outside, and from inside.
const AlbedoTable<Vec2>& lossesOf(double eta) {
    static std::mutex mutex;
    static std::map<long, AlbedoTable<Vec2>> tables;
    thread_local std::pair<long, const AlbedoTable<Vec2>*> last{-1, nullptr};
    constexpr double stepsPerUnit = 400;
    const long step = std::lround(stepsPerUnit * glm::min(eta, 1 / eta));
    if (step == last.first) return *last.second;
    const double index = stepsPerUnit / static_cast<double>(std::max(step, 1L));
    const auto integrate = [&](double cosine, double roughness) {
        return Vec2(singleScatteringLoss(cosine, roughness, index), singleScatteringLoss(cosine, roughness, 1 / index));
    };
    const std::scoped_lock lock(mutex);
    last = {step, &tables.try_emplace(step, 24, integrate).first->second};
    return *last.second;
}

}  // namespace

Dielectric::Dielectric(Vec3 toEye, double roughness, double eta)
    : toEye_(toEye),
      ggx_{Vec2(alphaOf(roughness))},
      roughness_(roughness),
      eta_(std::abs(eta - 1) < 1e-3 ? 1.001 : eta) {
    if (roughness < smoothestLossy) return;
    lost_ = lossAt(toEye.z, false);
    const Vec2 means = lossesOf(eta_).mean(roughness) + 1e-12;
    meanLosses_ = (eta_ > 1 ? means : Vec2(means.y, means.x)) * Vec2(1, squared(eta_));
}

double Dielectric::lossAt(double cosine, bool farSide) const {
    return lossesOf(eta_).at(cosine, roughness_)[(eta_ > 1) == farSide ? 1 : 0];
}

Dielectric::Response Dielectric::toward(Vec3 toLight) const {
    const bool crosses = toLight.z < 0;
    const double cosine = std::abs(toLight.z);
    Response response;
    if (lost_ > 0) {
        const double spread = lost_ * cosine / (pi * (meanLosses_.x + meanLosses_.y));
        response = {spread * lossAt(cosine, crosses), spread * meanLosses_[crosses ? 1 : 0]};
    }
    Vec3 facet = glm::normalize(toEye_ + (crosses ? eta_ : 1.0) * toLight);
    facet *= glm::sign(facet.z);
    const double eyeCosine = glm::dot(toEye_, facet);
    const double lightCosine = glm::dot(toLight, facet);
    if (!(eyeCosine > 0) || (lightCosine < 0) != crosses) return response;
    const double fresnel = dielectricFresnel(eyeCosine, eta_);
    const double share =
        crosses ? (1 - fresnel) * eyeCosine * -lightCosine / squared(eyeCosine + (eta_ * lightCosine)) : fresnel / 4;
    response.value += 4 * share * ggx_.facetsToward(facet) * ggx_.visibility(toEye_, toLight) * cosine;
    response.density += (1 - lost_) * share * ggx_.visibleDensity(toEye_, facet) * (crosses ? squared(eta_) : 1);
    return response;
}

Vec3 Dielectric::sample(double choice, Vec2 u) const {
    if (choice < lost_)
        return sampleCosine({0, 0, choice / lost_ < meanLosses_.x / (meanLosses_.x + meanLosses_.y) ? 1 : -1}, u);
    const Vec3 facet = ggx_.sampleFacet(toEye_, u);
    const bool reflects = (choice - lost_) / (1 - lost_) < dielectricFresnel(glm::dot(toEye_, facet), eta_);
    const Vec3 out = reflects ? glm::reflect(-toEye_, facet) : glm::refract(-toEye_, facet, 1 / eta_);
    return (out.z > 0) == reflects ? out : Vec3(0);
}

}  // namespace airlight::reference
