// What a scene asks for that its picture will not show.
#pragma once

#include "render/plan.h"

namespace airlight {

Warnings shortfallsOf(const Scene& scene, const Plan& plan);

/// `source` is the scene before it was frozen.
Warnings doubtsAboutPlace(const Scene& source, const Plan& plan, AssetLibrary& library);

}  // namespace airlight
