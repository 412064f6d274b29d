// A long animation, cut down to what some frames need, so that a frame's cost does not grow with the keyframes.
#pragma once

#include <airlight/scene.h>

namespace airlight {

class Timeline {
public:
    /// The scene must be valid.
    explicit Timeline(Scene scene);

    /// The scene with only the keyframes that count at frame 1 and at the whole frames from `first` to `last`, and its
    /// earliest and latest. A short animation stays whole.
    Scene during(int first, int last) const;

    const RenderSettings& settings() const { return unkeyed_.render; }

private:
    Scene unkeyed_;
    std::vector<Keyframe> keys_;
    std::vector<std::vector<std::size_t>> tracks_;  ///< Indices of `keys_`, by frame.
};

}  // namespace airlight
