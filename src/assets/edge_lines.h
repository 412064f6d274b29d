// SketchUp and CAD programs export the edges of their faces as lines. Lit as a photograph, those would glow.
#pragma once

#include "assets/model.h"

namespace airlight {

/// Sets Instance::withoutEdges for the lines that trace an edge of one of the model's faces.
void findEdgeLines(ModelAsset& model);

}  // namespace airlight
