#include "render/geometry/raster_view.h"

#include <algorithm>

namespace airlight {

std::array<glm::dvec4, 6> RasterView::planes() const {
    const glm::dmat4 rows = glm::transpose(clipFromRelative);
    return {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[2], rows[3] - rows[2]};
}

bool Frustum::touches(const Bounds& box) const {
    const glm::dvec4 centre(box.centre() - origin_, 1);
    const Vec3 halfSize = box.size() / 2.0;
    return std::ranges::none_of(planes_, [&](glm::dvec4 plane) {
        return glm::dot(plane, centre) + glm::dot(glm::abs(Vec3(plane)), halfSize) < 0;
    });
}

}  // namespace airlight
