// What sequences and sweeps share: numbered pictures, of which those that an earlier run made are kept.
#pragma once

#include <airlight/sequence.h>

#include "core/farm.h"
#include "sequence/frame_store.h"

namespace airlight {

class NumberedRun {
public:
    /// Checks the output's format and folder, before any long work. Returns what its pictures need.
    static PictureContent checkOutput(const SequenceOptions& options);

    /// `print` is a digest of all that the pictures are made from.
    NumberedRun(SequenceOptions options, const std::string& print);

    const FrameStore& store() const { return store_; }

    /// An older scene's pictures stay until the first new one is ready to save, and `beforeFirst` runs then.
    SequenceReport render(const std::set<int>& numbers, const std::function<Scene(int)>& sceneAt, const Assets& assets,
                          const Progress& progress, const Farm& farm,
                          const std::function<void()>& beforeFirst = {}) const;

private:
    SequenceOptions options_;
    PictureContent content_;
    FrameStore store_;
};

}  // namespace airlight
