// Null-collision tracking through one fog. Its density is bounded piece by piece, and where the two bounds meet there
// is nothing left to estimate.
#pragma once

#include "optics/fog_density.h"
#include "optics/viewpoint.h"
#include "reference/sampler.h"

namespace airlight::reference {

class FogTracker {
public:
    FogTracker(const PlacedFog& placed, Vec3 sceneCentre);

    /// Where the ray can meet this fog before `far`. Empty if x is not under y.
    Vec2 spanOf(const Ray& ray, double far) const;

    /// The distance to a real collision, or infinity. `u` picks the first tentative one.
    double collision(const Ray& ray, double far, double u, Sampler& sampler) const;

    /// Is right on average (Novak and others 2014).
    double transmittance(const Ray& ray, double far, Sampler& sampler) const;

    double extinctionAt(Vec3 point) const;

    PlacedFog fog;

private:
    struct Piece {
        double end, least, most;
    };

    Piece pieceFrom(const Ray& ray, double t) const;
    Piece smoothPieceFrom(const Ray& ray, double t) const;
    Piece texturedPieceFrom(const Ray& ray, double t) const;

    Vec3 centre_;
    double full_;
    DensityGrid peaks_;  ///< Of the texture, in each block of voxels.
};

}  // namespace airlight::reference
