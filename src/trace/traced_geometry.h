// One version of a World's geometry, ready for rays.
#pragma once

#include "trace/ray_scene.h"

namespace airlight {

struct TracedGeometry {
    /// It shares what it can with `previous`, which may be null.
    TracedGeometry(std::shared_ptr<const FlatScene> of, std::uint64_t worldGeneration, const TracedGeometry* previous)
        : flatScene(std::move(of)),
          generation(worldGeneration),
          rays(*flatScene, (flatScene->meshBounds.empty() ? flatScene->bounds : flatScene->meshBounds).centre(),
               previous != nullptr ? &previous->rays : nullptr) {}

    std::shared_ptr<const FlatScene> flatScene;
    std::uint64_t generation;
    RayScene rays;
};

}  // namespace airlight
