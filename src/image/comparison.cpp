#include <airlight/comparison.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/color.h"
#include "core/failure.h"
#include "files/files.h"
#include "image/raster.h"

namespace airlight {
namespace {

constexpr Size blocks{16, 9}, fineBlocks{32, 18};

struct Luminances {
    Size size;
    std::vector<double> values;

    double mean() const {
        return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    }

    /// Interpolates between the two nearest ranks.
    double quantile(double share) const {
        std::vector<double> sorted = values;
        std::ranges::sort(sorted);
        const double rank = share * static_cast<double>(sorted.size() - 1);
        return glm::mix(sorted[static_cast<std::size_t>(rank)], sorted[static_cast<std::size_t>(std::ceil(rank))],
                        glm::fract(rank));
    }

    /// Each new pixel is the mean over its area.
    Luminances resized(Size wanted) const { return turned(wanted.width).turned(wanted.height); }

    /// Resizes the rows, and makes them columns.
    Luminances turned(int length) const {
        Luminances result{{size.height, length}, {}};
        const double step = static_cast<double>(size.width) / length;
        for (int i = 0; i < length * size.height; ++i) {
            const auto [cell, row] = std::div(i, size.height);
            double sum = 0;
            for (auto x = static_cast<int>(cell * step); x < glm::min((cell + 1) * step, 1.0 * size.width); ++x) {
                sum += values[(row * size.width) + x] *
                       (glm::min(x + 1.0, (cell + 1) * step) - glm::max(1.0 * x, cell * step));
            }
            result.values.push_back(sum / step);
        }
        return result;
    }
};

Luminances luminancesOf(const Picture& picture) {
    const std::vector<float>& rgba = picture.radiance;
    if (rgba.empty() || rgba.size() != std::size_t{4} * picture.size.width * picture.size.height)
        reject("a picture has no radiance layer of its size");
    Luminances result{picture.size, {}};
    for (std::size_t i = 0; i < rgba.size(); i += 4)
        result.values.push_back(luminanceOf({rgba[i], rgba[i + 1], rgba[i + 2]}));
    if (!std::isfinite(result.mean())) reject("a picture holds values that are not finite");
    return result;
}

/// Each cell's signed error over the truth there. Where that is black, a thousandth of the mean stands for it.
Luminances relative(const Luminances& error, const Luminances& truth, Size cells) {
    Luminances result = error.resized(cells);
    const double black = (1e-3 * std::abs(truth.mean())) + 1e-30;
    std::ranges::transform(result.values, truth.resized(cells).values, result.values.begin(),
                           [&](double off, double right) { return off / glm::max(right, black); });
    return result;
}

Luminances magnitudes(Luminances signedValues) {
    for (double& value : signedValues.values) value = std::abs(value);
    return signedValues;
}

Luminances fineErrors(const Luminances& picture, const Luminances& truth) {
    Luminances result = picture.resized(fineBlocks);
    const Luminances right = truth.resized(fineBlocks);
    const double black = glm::max(right.quantile(0.5) / 100, 1e-300);
    std::ranges::transform(result.values, right.values, result.values.begin(), [&](double seen, double wanted) {
        return glm::min(std::abs(seen - wanted) / glm::max(wanted, black), 1.0);
    });
    return result;
}

/// Cells are coarser than the truth's pixels, which averages its noise down. The picture shows through faintly.
Picture heatMapOf(const Luminances& error, const Luminances& truth, const Luminances& picture) {
    const Size cells{(truth.size.width + 3) / 4, (truth.size.height + 3) / 4};
    const Luminances shares = relative(error, truth, cells).resized(picture.size);
    const double middle = std::abs(picture.mean()) + 1e-30;
    Picture map{.size = picture.size};
    for (std::size_t i = 0; i < shares.values.size(); ++i) {
        const double share = shares.values[i];
        const Vec3 tint =
            glm::mix(Vec3(250), share > 0 ? Vec3(215, 35, 30) : Vec3(25, 85, 210), glm::min(2 * std::abs(share), 1.0));
        const glm::u8vec4 code(tint * (1 - (0.35 * middle / (glm::max(picture.values[i], 0.0) + middle))), 255);
        map.display.insert(map.display.end(), {code.r, code.g, code.b, code.a});
    }
    return map;
}

}  // namespace

Result<Comparison> compare(const Picture& picture, const Picture& truth) {
    return capture([&] {
        const Luminances seen = luminancesOf(picture);
        const auto [small, large] =
            std::minmax(picture.size, truth.size, [](Size a, Size b) { return a.width < b.width; });
        const Luminances right = luminancesOf(truth).resized(small);
        if (std::abs(small.height - (static_cast<double>(large.height) * small.width / large.width)) >= 1) {
            reject("pictures of {}x{} and {}x{} differ in shape", picture.size.width, picture.size.height,
                   truth.size.width, truth.size.height);
        }
        if (right.mean() == 0 && seen.mean() != 0) reject("the truth is black, so no error can be a share of it");
        Luminances error = seen.resized(small);
        std::ranges::transform(error.values, right.values, error.values.begin(), std::minus());
        const Luminances byBlock = relative(error, right, blocks);
        const double mean = std::abs(right.mean()) + 1e-30;
        Comparison result{magnitudes(error).mean() / mean, magnitudes(byBlock).mean(),
                          std::ranges::max(magnitudes(byBlock).values), byBlock.mean()};
        if (4 * truth.noise.size() == truth.radiance.size()) {
            const Luminances noise = Luminances{truth.size, {truth.noise.begin(), truth.noise.end()}}.resized(small);
            result.pixelNoise = magnitudes(noise).mean() / mean;
            result.blockNoise = magnitudes(relative(noise, right, blocks)).mean();
        }
        const Luminances fine = fineErrors(seen.resized(small), right);
        result.fineBlockError = fine.mean();
        result.fineBlockP95 = fine.quantile(0.95);
        result.heatMap = heatMapOf(error, right, seen);
        return result;
    });
}

Result<Picture> loadRadiance(const std::filesystem::path& file) {
    return capture([&] {
        return located({.file = file}, [&] {
            if (extensionOf(file) != ".exr") reject("only an EXR holds luminances to compare");
            const PixelFile raster = loadRaster(file, PixelUse::Color);
            const Pixels& pixels = raster.pixels;
            if (pixels.type != SampleType::Float32) reject("it is not an EXR");
            const auto nits = static_cast<float>(raster.notes.whiteLuminance);
            Picture picture{.size = pixels.size, .noise = loadExrChannel(file, "noise.Y")};
            for (float& noise : picture.noise) noise *= nits;
            const std::span<const float> values = floatsOf(pixels);
            for (std::size_t i = 0; i < values.size(); i += pixels.channels) {
                const auto channel = [&](int n) { return nits * values[i + (pixels.channels < 3 ? 0 : n)]; };
                picture.radiance.insert(picture.radiance.end(), {channel(0), channel(1), channel(2), 1});
            }
            return picture;
        });
    });
}

}  // namespace airlight
