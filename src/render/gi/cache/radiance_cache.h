// All the ways that light can bounce through a scene, traced once and for any lights.
//
// A surfel is a point on a surface or in fog that stands for those near it. A probe is a point at which light is looked
// up. Both have links, each to the surfel that one of their rays found. The GPU lights the surfels, passes that light
// on along their links, and gathers it at the probes.
//
// Surfels also have links that skip 2, 4, 8... bounces. As (1 + A)(1 + A^2)(1 + A^4)... is 1 + A + A^2 + A^3..., n
// passes then give 2^n bounces, and no frame needs the one before it.
#pragma once

#include "render/gi/cache/emitters.h"
#include "render/gi/cache/link.h"
#include "render/gi/cache/surfel_map.h"
#include "render/gi/cache/table.h"

namespace airlight::gi {

/// A texel holds two.
using LinkTable = Table<std::array<Link, 2>>;

inline Link& linkAt(LinkTable& table, std::size_t item, int link) { return table.at(item, link / 2).at(link % 2); }

struct Budget {
    int cells;
    double finestAngle;
    int rays;  ///< For all probes together.

    bool operator==(const Budget&) const = default;
};

struct RadianceCache {
    std::unique_ptr<SurfelMap> map;
    std::vector<MediumSample> surfels;  ///< Those of the sky are blank.
    Table<glm::vec4> surfelFields;
    LinkTable surfelLinks;  ///< shared::linksPerSurfel for each power of two.
    LinkTable probeLinks;
    Table<glm::vec4> emitted;  ///< Each probe's harmonics of the emitters' light, and in alpha of its open directions.
    Table<std::uint32_t> hanging, smoothing;
    Table<glm::uvec4> cells;  ///< The tree, and then each leaf's corners.
};

/// Without `bounces`, only the sky lights the probes.
RadianceCache build(const TracedScene& scene, const Emitters& emitters, const Region& region, Budget budget,
                    bool bounces);

}  // namespace airlight::gi
