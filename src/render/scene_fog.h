// A scene's fog, lit by its sky and lamps, over a picture of which only the depth is known.
#pragma once

#include <airlight/assets.h>
#include <airlight/device.h>

#include <span>

namespace airlight {

/// In pixels, whose centres lie at integers.
struct Pinhole {
    double fx, fy, cx, cy;
};

/// RGB each. The inscatter is in cd/m2.
struct FogLayers {
    std::vector<float> transmittance, inscatter;
};

class SceneFog {
public:
    SceneFog(const Assets& assets, const DeviceOptions& device);
    ~SceneFog();

    /// The scene's camera gives the pose. Depths run along its axis, and are infinite for sky. The picture is taken to
    /// show the sky and the air's haze already.
    FogLayers over(const Scene& scene, Size size, Pinhole lens, std::span<const float> depths);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace airlight
