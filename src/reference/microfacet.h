// GGX facets about a normal of +Z, and Fresnel's terms.
#pragma once
#include <vector>

#include "reference/directions.h"

namespace airlight::reference {

inline double alphaOf(double roughness) { return glm::max(squared(roughness), 1e-3); }

/// Schlick's weight of the grazing reflectance.
inline double grazingShare(double cosine) { return squared(squared(1 - cosine)) * (1 - cosine); }

/// Of unpolarised light. `eta` is the far side's index over this side's.
double dielectricFresnel(double cosine, double eta);

struct Ggx {
    Vec2 alpha;  ///< Along X and Y.

    double facetsToward(Vec3 facet) const {
        return 1 / (pi * alpha.x * alpha.y * squared(glm::dot(facet / Vec3(alpha, 1), facet / Vec3(alpha, 1))));
    }

    /// The cosine over Smith's masking term is the mean of the cosine and this.
    double maskingRoot(Vec3 direction) const { return glm::length(direction * Vec3(alpha, 1)); }

    /// Masking and shadowing together, over four times both cosines.
    double visibility(Vec3 toEye, Vec3 toLight) const {
        return 0.5 / ((std::abs(toLight.z) * maskingRoot(toEye)) + (toEye.z * maskingRoot(toLight)));
    }

    /// Of sampleFacet(), over the cosine between the facet and the eye.
    double visibleDensity(Vec3 toEye, Vec3 facet) const {
        return 2 * facetsToward(facet) / (toEye.z + maskingRoot(toEye));
    }

    /// One that the eye sees, from a spherical cap (Dupuy and Benyoub 2023).
    Vec3 sampleFacet(Vec3 toEye, Vec2 u) const;
};

/// Values over a cosine and a roughness.
template <class Value>
class AlbedoTable {
public:
    template <class Integrate>
    AlbedoTable(int cells, const Integrate& integrate) : cells_(cells) {
        constexpr int steps = 256;
        for (int row = 0; row <= cells; ++row) {
            for (int column = 0; column <= cells; ++column)
                values_.push_back(integrate(glm::max(squared(1.0 * column / cells), 1e-3), 1.0 * row / cells));
        }
        means_.resize(cells + 1, Value(0));
        for (int row = 0; row <= cells; ++row) {
            for (int i = 0; i < steps; ++i)
                means_[row] += at((i + 0.5) / steps, 1.0 * row / cells) * (2 * (i + 0.5) / (steps * steps));
        }
    }

    Value at(double cosine, double roughness) const {
        return between(roughness, [&](int row) {
            return between(std::sqrt(cosine), [&](int column) { return values_[(row * (cells_ + 1)) + column]; });
        });
    }

    /// Weighted by the cosine.
    Value mean(double roughness) const {
        return between(roughness, [&](int row) { return means_[row]; });
    }

private:
    template <class Read>
    Value between(double share, const Read& read) const {
        const int low = glm::clamp(static_cast<int>(share * cells_), 0, cells_ - 1);
        return glm::mix(read(low), read(low + 1), (share * cells_) - low);
    }

    int cells_;
    std::vector<Value> values_, means_;
};

/// The GGX lobe's albedo is F0 x + F90 y.
const AlbedoTable<Vec2>& ggxAlbedos();

/// Point `index` of a lattice that covers the unit square evenly.
inline Vec2 latticePoint(int index, int count) {
    return {(index + 0.5) / count, glm::fract(index * std::numbers::phi)};
}

}  // namespace airlight::reference
