// The sums of each pixel's paths. Odd and even samples are independent, so their difference measures the noise.
#pragma once

#include <airlight/picture.h>

#include "reference/guide_training.h"
#include "reference/noisy_picture.h"
#include "reference/screen_fog.h"

namespace airlight::reference {

/// When to stop tracing. Any thread may ask.
struct Halt {
    std::function<bool()> pause;    ///< No more paths start.
    std::function<bool()> abandon;  ///< Those under way are dropped too, to be traced anew by a later call.
};

class Film {
public:
    Film(const PathScene& world, Size size);

    /// Brings each pixel up to `samples`, and returns whether it got there. Otherwise a call with the same `samples`
    /// goes on. The sums do not depend on how the work is split. `white` is as in tracePath().
    /// `moment` is the world as it stands for these samples.
    bool expose(const PathScene& moment, int samples, double white, const Halt& halt);

    /// Of the pixels, in a call of expose() that has not got there.
    double shareExposed() const;

    /// With every layer but the display. A pixel that has no sample yet repeats one near it.
    Picture picture(PictureContent content) const;

    /// Needs `render.denoise`.
    NoisyPicture noisyPicture() const;

    /// A pixel's mean error, over the mean luminance.
    double noise() const;

private:
    struct Pixel {
        glm::vec3 skyPixel{0};
        glm::vec3 behind{0}, inscatter{0}, transmittance{0}, normal{0}, albedo{0};
        float coverage = 0;
        float evenLessOdd = 0;  ///< Over whole pairs.
        float unpaired = 0;
        int samples = 0;
    };

    /// The sums of a shadow catcher.
    struct Caught {
        glm::vec3 backdrop{0}, caught{0}, unshadowed{0};
        float count = 0;

        glm::vec3 ratio() const { return (caught + 1e-20F) / (unshadowed + 1e-20F); }
    };

    /// The further sums that a denoiser needs.
    struct Features {
        glm::vec3 sources{0}, albedo{0}, normal{0};
        float logDistance = 0;
        Vec2 squares{0};  ///< Of the luminances behind and of the inscatter.
    };

    Ray rayThrough(const Viewpoint& eye, int x, int y, Vec2 within) const;

    /// With what a shadow catcher adds.
    Pixel pixelAt(std::size_t index) const;

    void addSample(int x, int y, double white, const Guiding& guiding, const std::function<void()>& interrupt);
    bool exposeGrid(int samples, double white, const Halt& halt);
    std::size_t sampledNear(int x, int y) const;
    float depthAt(int x, int y) const;

    const PathScene& world_;
    const PathScene* moment_ = &world_;
    ScreenFog screenFog_;
    Size size_;
    std::vector<Pixel> pixels_;
    std::vector<Features> features_;
    std::vector<Caught> caught_;
    GuideTraining training_;
    int exposed_ = 0;       ///< Samples in every pixel, when expose() last got there.
    int spacing_;           ///< The first sample is taken on ever finer grids, so that it can stop at any time.
    std::size_t next_ = 0;  ///< Of that grid's pixels.
};

}  // namespace airlight::reference
