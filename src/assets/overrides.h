// A model as a scene's overrides leave it.
#pragma once

#include "assets/model.h"

namespace airlight {

/// Still in the file's own space. An override that names nothing becomes a warning.
ModelAsset withOverrides(ModelAsset asset, const Model& model);

/// What the overrides of a node and its ancestors do to it. `node` may be -1, for none.
glm::dmat4 overriddenPlacement(const ModelAsset& asset, const Model& model, int node);

}  // namespace airlight
