// Runs of many pictures, which resume, and which a farm may render.
#pragma once

#include <airlight/sequence.h>

#include "core/farm.h"
#include "files/output.h"

namespace airlight {

/// The files of a run, beside those of its scene and its options.
struct BatchFiles {
    Inputs inputs{};                                   ///< Such as the scene's own file.
    std::vector<std::filesystem::path> moreOutputs{};  ///< These get the same pictures, from one render.
};

/// The public renderSequence() on a farm. An empty farm is this process.
SequenceReport renderSequenceOn(const Farm& farm, const Scene& scene, const SequenceOptions& options,
                                const Assets& assets, const Progress& progress, BatchFiles files = {});

/// The same for renderSweep().
SweepReport renderSweepOn(const Farm& farm, const Scene& scene, const std::vector<SweepAxis>& axes,
                          const SequenceOptions& options, const Assets& assets, const Progress& progress,
                          BatchFiles files = {});

}  // namespace airlight
