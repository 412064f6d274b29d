// Wienold's daylight glare probability, from a fisheye picture at the camera.
#pragma once

#include <airlight/measure.h>
#include "measure/estimator.h"

namespace airlight::daylight {

class GlareView {
public:
    /// The discs of the scene's sun and moon must be hidden, since they are added exactly.
    explicit GlareView(const reference::PathScene& world);

    /// Adds a path to each pixel.
    void refine();
    double progress() const;

    /// `eye` is the lux on the eye.
    Glare glareWith(Estimator::Estimate eye) const;

private:
    /// The sum over the sources of L^2 w / P^2.
    static double contrastOf(const std::vector<float>& luminance);
    double contrastOfBodies() const;

    const reference::PathScene& world_;
    reference::GuideTraining training_;
    std::array<std::vector<float>, 2> halves_;  ///< Sums of the even paths, and of the odd.
    int paths_ = 0;
};

/// Guth's, and Iwata's under the line of sight. The eye looks along -Z.
double positionIndexOf(Vec3 direction);

}  // namespace airlight::daylight
