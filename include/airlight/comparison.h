// How far a picture's luminance is from the truth.
#pragma once

#include <airlight/picture.h>

#include <optional>

namespace airlight {

/// Errors are shares, so 0.06 is 6%. Blocks are the means over a grid of 16 by 9.
struct Comparison {
    double meanError = 0;   ///< Of the pixels, over the truth's mean luminance.
    double blockError = 0;  ///< The mean of each block's relative error.
    double worstBlock = 0;
    double bias = 0;  ///< That mean with its signs. Positive is too bright.
    std::optional<double> pixelNoise{},
        blockNoise{};   ///< What the truth's own noise would score, if it has that layer.
    Picture heatMap{};  ///< Red is too bright and blue too dark, fully so at 50%.

    /// The mean and the 95th percentile of the errors on a grid of 32 by 18, which shows blotches and leaks. Each is
    /// over the truth there, or over a hundredth of the truth's median if that is more, and is at most 1.
    double fineBlockError = 0, fineBlockP95 = 0;
};

/// Both need radiance, and the same shape. The larger is averaged down to the size of the smaller.
Result<Comparison> compare(const Picture& picture, const Picture& truth);

/// The radiance of an EXR, and its noise if it has any.
Result<Picture> loadRadiance(const std::filesystem::path& file);

}  // namespace airlight
