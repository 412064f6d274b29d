// Culls a stage's clusters against a view, and picks their levels of detail.
#pragma once

#include "assets/stage.h"

namespace airlight {

/// A camera, a cube face or a shadow map. Work is relative to `origin`, so that floats stay precise anywhere.
struct RasterView {
    Vec3 origin{0};
    glm::dmat4 clipFromRelative{1};
    double allowedError = 0;          ///< Metres,
    double allowedErrorPerMetre = 0;  ///< and more with distance.
    bool forShadows = false;
    bool edges = false;
    bool fullMeshes = false;  ///< The allowed error then holds for the terrain alone.
    bool blended = false;     ///< Draws what is not opaque, and nothing else.
};

class Frustum {
public:
    explicit Frustum(const RasterView& view);

    bool touches(const Bounds& box) const;

private:
    Vec3 origin_;
    std::array<glm::dvec4, 6> planes_{};
};

/// One cluster of one instance.
struct Piece {
    const Instance* instance;
    const Cluster* cluster;
    Bounds bounds;  ///< In the world.
    double scale;   ///< The most that the instance stretches a length.
    bool mirrored;
};

struct Draw {
    const Piece* piece;
    const DetailLevel* level;
};

/// Ordered so that pieces which can share a draw call lie together.
std::vector<Piece> piecesOf(const Stage& stage);

std::vector<Draw> selectDraws(const Stage& stage, const std::vector<Piece>& pieces, const RasterView& view);

}  // namespace airlight
