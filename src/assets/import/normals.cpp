#include "assets/import/normals.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

namespace airlight::imported {
namespace {

// Degrees between faces that still share a normal. A chamfer stays crisp, and a tube of twelve sides is round.
constexpr float designedCrease = 32, scannedCrease = 75;

// The work at a point grows as the square of its faces.
constexpr std::size_t mostFacesAtAPoint = 256;

class Neighbourhoods {
public:
    Neighbourhoods(std::span<const glm::vec3> points, std::span<const std::uint32_t> corners)
        : corners_(corners),
          normals_(corners.size() / 3),
          weights_(corners.size()),
          first_(points.size() + 1),
          around_(corners.size()) {
        for (const std::uint32_t point : corners) ++first_[point];
        std::partial_sum(first_.begin(), first_.end(), first_.begin());
        for (std::uint32_t i = 0; i < corners.size(); ++i) around_[--first_[corners[i]]] = i;
        tbb::parallel_for(std::size_t{0}, corners.size(), [&](std::size_t i) {
            const Vec3 here = points[corners[i]], out = Vec3(points[after(i)]) - here;
            const Vec3 back = Vec3(points[before(i)]) - here, across = glm::cross(out, back);
            const double area = glm::length(across);
            // By area too, so that a wide face is not bent by the thin fillet beside it.
            weights_[i] = static_cast<float>(area * std::atan2(area, glm::dot(out, back)));
            if (i % 3 == 0) normals_[i / 3] = area > 0 ? across / area : Vec3(0);
        });
    }

    /// Designed surfaces are full of neighbours in one plane, and measured ones have almost none.
    bool looksScanned() const {
        if (normals_.size() < 500) return false;
        std::size_t level = 0, tried = 0;
        for (std::size_t i = 0; i < corners_.size(); i += 1 + (corners_.size() / 4096), ++tried) {
            level += std::ranges::any_of(around(i), [&](std::uint32_t other) {
                return other != i && glm::distance(normals_[i / 3], normals_[other / 3]) < 1e-3F;
            });
        }
        return 10 * level < tried;
    }

    glm::vec3 normalAt(std::size_t i, float leastCosine, std::span<const std::uint32_t> smoothing) const {
        const glm::vec3 own = normals_[i / 3];
        Vec3 sum(0);
        for (const std::uint32_t other : around(i)) {
            if (!smoothing.empty() && smoothing[other / 3] != smoothing[i / 3]) continue;
            // A neighbour may be wound the other way.
            const float cosine = glm::dot(own, normals_[other / 3]);
            if (std::abs(cosine) >= leastCosine && (cosine > 0 || !sharesAnEdgeRightly(i, other)))
                sum += Vec3(normals_[other / 3] * std::copysign(weights_[other], cosine));
        }
        return sum == Vec3(0) ? own : glm::vec3(glm::normalize(sum));
    }

private:
    std::uint32_t after(std::size_t i) const { return corners_[i - (i % 3) + ((i + 1) % 3)]; }
    std::uint32_t before(std::size_t i) const { return corners_[i - (i % 3) + ((i + 2) % 3)]; }
    bool sharesAnEdgeRightly(std::size_t a, std::size_t b) const {
        return after(a) == before(b) || before(a) == after(b);
    }

    std::span<const std::uint32_t> around(std::size_t i) const {
        const std::size_t start = first_[corners_[i]], count = first_[corners_[i] + 1] - start;
        return std::span(around_).subspan(start, count > mostFacesAtAPoint ? 0 : count);
    }

    std::span<const std::uint32_t> corners_;
    std::vector<glm::vec3> normals_;
    std::vector<float> weights_;
    std::vector<std::uint32_t> first_, around_;
};

}  // namespace

void fillNormals(std::span<const glm::vec3> points, std::span<const std::uint32_t> corners,
                 std::span<const std::uint32_t> smoothing, std::span<glm::vec3> normals) {
    if (std::ranges::find(normals, glm::vec3(0)) == normals.end()) return;
    const Neighbourhoods faces(points, corners);
    const float usualCrease = faces.looksScanned() ? scannedCrease : designedCrease;
    tbb::parallel_for(std::size_t{0}, corners.size(), [&](std::size_t i) {
        const std::uint32_t group = smoothing.empty() ? absent : smoothing[i / 3];
        if (normals[i] != glm::vec3(0) || group == 0) return;
        normals[i] =
            faces.normalAt(i, std::cos(glm::radians(group == absent ? usualCrease : scannedCrease)), smoothing);
    });
}

}  // namespace airlight::imported
