// One version of a World's geometry, ready for rays.
#pragma once

#include "trace/ray_scene.h"

namespace airlight {

struct TracedGeometry {
    /// It shares what it can with `previous`, which may be null.
    TracedGeometry(std::shared_ptr<const Stage> of, std::uint64_t worldGeneration, const TracedGeometry* previous)
        : stage(std::move(of)),
          generation(worldGeneration),
          rays(*stage, (stage->meshBounds.empty() ? stage->bounds : stage->meshBounds).centre(),
               previous != nullptr ? &previous->rays : nullptr) {}

    std::shared_ptr<const Stage> stage;
    std::uint64_t generation;
    RayScene rays;
};

}  // namespace airlight
