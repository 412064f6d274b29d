// Sorts the light that a path finds by where it came from, for the sensor that sent the path.
#pragma once

#include "core/color.h"
#include "reference/path.h"

namespace airlight::reference {

/// A path and its branches each have a copy.
class SensorLog {
public:
    explicit SensorLog(SensorPath& found) : found_(&found) {
        found.ends = {};
        found.sky.clear();
    }

    /// All further light comes by way of this place. The normal is 0 for the sky.
    void noteEnd(bool ofBranch, Vec3 position, Vec3 normal) {
        end_ = ofBranch ? 1 : 0;
        found_->ends.at(*end_) = {position, normal};
    }

    void addLight(Vec3 radiance) const {
        if (end_) found_->ends.at(*end_).lux += pi * luminanceOf(radiance);
    }

    void addSky(Vec3 direction, Vec3 radiance, bool direct) const {
        found_->sky.push_back({direction, pi * luminanceOf(radiance), direct, end_});
    }

private:
    SensorPath* found_;
    std::optional<std::size_t> end_;
};

}  // namespace airlight::reference
