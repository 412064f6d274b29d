#include "render/geometry/draw_list.h"

#include <algorithm>
#include <map>

namespace airlight {

namespace {

/// Within each surface, so that the depth test spares most writes. Instances of one cluster stay together.
void sortNearestFirst(std::vector<Draw>& draws, const RasterView& view) {
    const Vec3 away(glm::transpose(view.clipFromRelative)[2]);
    std::vector<std::tuple<std::size_t, double, std::size_t>> order;
    double depth = 0;
    for (std::size_t i = 0; i < draws.size(); ++i) {
        const Piece& piece = *draws[i].piece;
        if (i == 0 || piece.cluster != draws[i - 1].piece->cluster) depth = glm::dot(piece.bounds.centre(), away);
        order.emplace_back(piece.instance->surface, depth, i);
    }
    std::ranges::sort(order);
    std::vector<Draw> sorted;
    for (const auto& entry : order) sorted.push_back(draws[std::get<2>(entry)]);
    draws = std::move(sorted);
}

}  // namespace

Frustum::Frustum(const RasterView& view) : origin_(view.origin) {
    const glm::dmat4 rows = glm::transpose(view.clipFromRelative);
    planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[2], rows[3] - rows[2]};
}

bool Frustum::touches(const Bounds& box) const {
    const glm::dvec4 centre(box.centre() - origin_, 1);
    const Vec3 halfSize = box.size() / 2.0;
    return std::ranges::none_of(planes_, [&](glm::dvec4 plane) {
        return glm::dot(plane, centre) + glm::dot(glm::abs(Vec3(plane)), halfSize) < 0;
    });
}

std::vector<Piece> piecesOf(const Stage& stage) {
    std::vector<Piece> pieces;
    // Order decides ties in depth, so it must not depend on addresses.
    std::map<const Cluster*, std::size_t> rank;
    for (const Instance& instance : stage.instances) {
        if (instance.outlinesTerrain) continue;
        const glm::dmat3 axes(instance.transform);
        const double scale = largest({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
        for (const Cluster& cluster : instance.mesh->clusters) {
            rank.try_emplace(&cluster, rank.size());
            pieces.push_back({&instance, &cluster, cluster.bounds.transformed(instance.transform), scale,
                              glm::determinant(axes) < 0});
        }
    }
    std::ranges::stable_sort(pieces, {}, [&](const Piece& piece) {
        return std::tuple(piece.instance->surface, piece.mirrored, rank.at(piece.cluster));
    });
    return pieces;
}

std::vector<Draw> selectDraws(const Stage& stage, const std::vector<Piece>& pieces, const RasterView& view) {
    const Frustum frustum(view);
    std::vector<Draw> draws;
    for (const Piece& piece : pieces) {
        const Surface& surface = stage.surfaces[piece.instance->surface];
        if (view.blended ? !surface.isBlended() : !surface.hasSolidParts()) continue;
        if (view.forShadows && (!surface.castsShadows() || piece.instance->mesh->topology != Topology::Triangles))
            continue;
        if (!frustum.touches(piece.bounds)) continue;
        const double allowed =
            view.fullMeshes || surface.material.wireframe || surface.material.depthBias != 0
                ? 0
                : view.allowedError + (view.allowedErrorPerMetre * piece.bounds.distanceTo(view.origin));
        const std::vector<DetailLevel>& levels = piece.cluster->levels;
        const auto tooCoarse = std::ranges::upper_bound(levels, allowed / piece.scale, {}, &DetailLevel::error);
        draws.push_back({&piece, &*std::prev(tooCoarse)});
    }
    if (view.forShadows && !view.blended) sortNearestFirst(draws, view);
    return draws;
}

}  // namespace airlight
