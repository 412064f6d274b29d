// The occupied hours of a weather file, as light from the patches of the sky.
#pragma once

#include <airlight/measure.h>
#include "almanac/weather.h"
#include "reference/path_scene.h"

namespace airlight::daylight {

class Year {
public:
    /// Of a scene whose place is settled.
    Year(const Scene& scene, const almanac::Weather& weather);

    /// Fills in the reading from its coefficients, as Estimator gives them. The sun's own light has a ray for each
    /// hour.
    void evaluate(const reference::PathScene& world, const Ray& sensor, std::span<const float> coefficients,
                  Reading& reading, bool keepsHours) const;

    std::vector<std::string> names;

private:
    struct Hour {
        Vec3 toSun;
        double direct = 0;
        std::vector<float> luminances{};  ///< Of each patch.
    };

    static Hour hourOf(Vec3 toSun, Daylight lux);

    std::vector<Hour> hours_;
    double hoursEach_ = 1;  ///< A file may have several rows an hour.
};

}  // namespace airlight::daylight
