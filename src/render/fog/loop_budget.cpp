#include "render/fog/loop_budget.h"

#include <airlight/area_light.h>

#include <algorithm>

#include "render/fog/fog_encoding.h"

namespace airlight {
namespace {

constexpr int mostTurns = 56'000;

/// Upper bounds on the turns of loops, as the shaders are written.
class Turns {
public:
    Turns(const FrameParams& params, int overlapping) : params_(params), overlapping_(overlapping) {
        for (const PlacedFog& fog : params.fogs) {
            const int kind = kindOf(fog, params);
            if ((kind & shared::detailedFog) != 0)
                perStep = std::max(perStep, 1 + (fog.noise ? fog.noise->octaves : 0));
            if ((kind & shared::texturedFog) != 0) stepFactor_ = 2;
        }
    }

    /// addToPath(), and finding the fog in its list.
    int path(int steps) const { return 4 + (stepFactor_ * steps * perStep); }

    int beams(int lightSteps) const {
        const int away = params_.usesCache ? 0 : path(lightSteps > 0 ? 2 : 0);
        return static_cast<int>(params_.beams.size()) *
               (2 + params_.quality.shadowTaps + (overlapping_ * (path(lightSteps) + away)));
    }

    int slice(const LoopBudget& budget) const {
        const int steps = perStep > 0 ? budget.stepsPerSlice : 1;
        return 1 + (3 * overlapping_) + (steps * (2 + (overlapping_ * (4 + perStep)) + beams(budget.lightSteps)));
    }

    /// Over a slab, a core or a surface. Lanes that pass over different lamps each take their turn.
    int lamp(int lightSteps) const {
        const int points = std::ranges::any_of(params_.lamps, hasArea) ? shared::pointsOnLamp : 1;
        return points * (32 + (4 * exactLampFogsOf(params_) * path(lightSteps > 0 ? 2 : 0)));
    }

    int perStep = 0;  ///< Of a march through noise or a texture.

private:
    const FrameParams& params_;
    int overlapping_;
    int stepFactor_ = 1;
};

}  // namespace

LoopBudget loopBudgetOf(const FrameParams& params, int overlapping, int slices) {
    const Turns turns(params, overlapping);
    LoopBudget budget{params.quality.stepsPerSlice, params.quality.lightSteps};
    const bool limited = params.device == DeviceClass::Cpu;
    while (limited && shared::slicesPerSlab * turns.slice(budget) > mostTurns &&
           (budget.stepsPerSlice > 1 || budget.lightSteps > 0)) {
        --(budget.stepsPerSlice > std::max(budget.lightSteps, 1) ? budget.stepsPerSlice : budget.lightSteps);
    }
    const int perLamp = turns.lamp(budget.lightSteps);
    budget.lampsPerGroup =
        std::clamp((mostTurns - turns.beams(budget.lightSteps)) / perLamp, 1, shared::mostLampsInGroup);
    budget.pixelSteps =
        limited ? ((mostTurns / std::max(overlapping, 1)) - 16) / std::max(turns.perStep, 1) : mostTurns;
    const int lamps = std::min(static_cast<int>(params.lamps.size()), budget.lampsPerGroup);
    // There are too few columns to fill a GPU.
    budget.threadPerSlab =
        !limited || std::max(turns.slice(budget), lamps * perLamp / shared::slicesPerSlab) > mostTurns / slices;
    return budget;
}

}  // namespace airlight
