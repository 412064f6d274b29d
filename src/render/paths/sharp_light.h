// What shows in smooth surfaces, through glass and under water, and the shadows of lamps with a size.
#pragma once

#include "render/paths/wavefront.h"

namespace airlight {

/// For reflections.glsl, where no rays are traced.
gpu::Args noSharpLight(gpu::Graph& graph);

/// For reflections.glsl.
gpu::Args addReflections(const PassContext& context, const PathInputs& scene);

/// The same for the thin panes in `layer`, a G-buffer of blended surfaces.
gpu::Args addPaneReflections(const PassContext& context, const PathInputs& scene, const gpu::Args& layer);

/// For reflections.glsl. `lamps` is the tree of those that cast shadows.
gpu::Args addAreaShadows(const PassContext& context, const PathInputs& scene, const gpu::Args& lamps);

/// If any pixel may start in the water, it replaces their `surfaces`, and returns what takes the place of the blended
/// layers.
gpu::Args addUnderwater(const PassContext& context, const PathInputs& scene, const gpu::Args& inputs,
                        const gpu::ImageId& surfaces);

}  // namespace airlight
