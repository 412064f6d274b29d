// lavapipe 22.3 silently ends a thread's loops after 65,535 turns in all. These counts keep every shader that walks
// fogs or lamps under that, whatever the scene. They also keep a GPU's dispatches short.
#pragma once

#include "render/context/frame_params.h"

namespace airlight {

struct LoopBudget {
    int stepsPerSlice = 1;
    int lightSteps = 0;  ///< With none, light paths meet the mean of noise and textures.
    int pixelSteps = 1;  ///< Through one fog.
    int lampsPerGroup = 1;
    bool threadPerSlab = true;  ///< Or else a thread takes a whole column of froxels.
};

/// No ray meets more than `overlapping` fogs.
LoopBudget loopBudgetOf(const FrameParams& params, int overlapping, int slices);

}  // namespace airlight
