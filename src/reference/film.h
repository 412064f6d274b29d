// The sums of each pixel's paths. Odd and even samples are independent, so their difference measures the noise.
#pragma once

#include <airlight/picture.h>

#include "reference/screen_fog.h"

namespace airlight::reference {

class Film {
public:
    Film(const World& world, Size size, double white);

    /// Brings these rows up to `samples` in each pixel. The sums do not depend on how the work is split.
    void expose(int firstRow, int endRow, int samples);

    /// With every layer but the display.
    Picture picture(PictureContent content) const;

    /// A pixel's mean error, over the mean luminance.
    double noise() const;

private:
    struct Pixel {
        glm::vec3 speck{0};
        glm::vec3 behind{0}, inscatter{0}, transmittance{0}, normal{0}, albedo{0};
        float coverage = 0;
        float evenLessOdd = 0;  ///< Over whole pairs.
        float unpaired = 0;
    };

    Ray rayThrough(int x, int y, Vec2 within) const;
    void addSample(int x, int y, int sample);
    float depthAt(int x, int y) const;

    const World& world_;
    ScreenFog screenFog_;
    Size size_;
    double white_;
    std::vector<Pixel> pixels_;
    std::vector<int> rowSamples_;
};

}  // namespace airlight::reference
