#include "reference/microfacet.h"

namespace airlight::reference {

double dielectricFresnel(double cosine, double eta) {
    const double beyond = squared(eta) - 1 + squared(cosine);
    if (beyond <= 0) return 1;
    const double g = std::sqrt(beyond);
    return (squared((cosine - g) / (cosine + g)) +
            squared(((squared(eta) * cosine) - g) / ((squared(eta) * cosine) + g))) /
           2;
}

Vec3 Ggx::sampleFacet(Vec3 toEye, Vec2 u) const {
    const Vec3 stretch(alpha, 1);
    const Vec3 eye = glm::normalize(toEye * stretch);
    return glm::normalize((roundAxis({0, 0, 1}, glm::mix(1.0, -eye.z, u.x), u.y) + eye) * stretch);
}

const AlbedoTable<Vec2>& ggxAlbedos() {
    static const AlbedoTable<Vec2> table(32, [](double cosine, double roughness) {
        constexpr int samples = 610;
        const Ggx ggx{Vec2(alphaOf(roughness))};
        const Vec3 eye(std::sqrt(1 - squared(cosine)), 0, cosine);
        Vec2 sum(0);
        for (int i = 0; i < samples; ++i) {
            const Vec3 facet = ggx.sampleFacet(eye, latticePoint(i, samples));
            const Vec3 out = glm::reflect(-eye, facet);
            const double grazing = grazingShare(glm::dot(eye, facet));
            if (out.z > 0) {
                sum +=
                    2 * out.z * ggx.visibility(eye, out) * (cosine + ggx.maskingRoot(eye)) * Vec2(1 - grazing, grazing);
            }
        }
        return sum / static_cast<double>(samples);
    });
    return table;
}

}  // namespace airlight::reference
