// Whether the keys of a fog agree with each other.
#pragma once

#include <airlight/scene.h>

#include "core/failure.h"
#include "core/math.h"

namespace airlight {

/// `key` is the fog's own, as in "fog.0".
inline void requireCoherent(const Fog& fog, const std::string& key) {
    if (fog.kind == FogKind::HalfSpace && !(glm::length(fog.normal) > 1e-12))
        throw Failure({.message = "it has no length", .key = key + ".normal"});
    if (fog.kind == FogKind::Layer && fog.top <= fog.bottom) {
        throw Failure(
            {.message = fmt::format("top ({}) must be above bottom ({})", fog.top, fog.bottom), .key = key + ".top"});
    }
}

inline void requireCoherent(const ClassicFog& fog) {
    if (fog.mode == ClassicFogMode::Linear && fog.end <= fog.start)
        throw Failure({.message = "it must be beyond start", .key = "classic_fog.end"});
}

}  // namespace airlight
