#include "render/lens/lens_pass.h"
#include <cmath>
#include <numeric>
#include "render/lens/lens_data.h"
#include "shaders/confusion_comp.h"
#include "shaders/defocus_comp.h"

namespace airlight {

namespace {

/// Of the lens's area: what each sample is blurred over, so that their circles overlap.
double areaOfSample(int samples) { return glm::min(1.6 / samples, 1.0); }

}  // namespace

Vec2 lensPointOf(int sample, int samples) {
    const double angle = 2 * pi * std::numbers::phi * sample;
    return Vec2(std::cos(angle), std::sin(angle)) *
           std::sqrt((1 - areaOfSample(samples)) * sample / std::max(samples - 1, 1));
}

double shutterShareOf(int sample, int samples) {
    // A stride that is unrelated to the lens's spiral.
    int stride = std::max(static_cast<int>(samples * (std::numbers::sqrt2 - 1)), 1);
    while (std::gcd(stride, samples) > 1) ++stride;
    return glm::fract(0.5 + (static_cast<double>(std::int64_t{sample} * stride % samples) / samples));
}

gpu::ImageId addDefocus(const PassContext& context, const gpu::Args& gbuffer, const gpu::ImageId& picture, int sample,
                        int samples) {
    using namespace gpu;
    const FrameParams& params = context.params;
    const Viewpoint& eye = params.viewpoint;
    // The layers must add up to the picture.
    if (eye.aperture == 0 || params.layers) return picture;
    Graph& graph = context.graph;
    graph.label("depth of field");
    const double share = std::sqrt(1 - glm::dot(lensPointOf(sample, samples), lensPointOf(sample, samples)));
    const double widest = 0.1 * params.wholeView.value_or(eye).halfExtent().y * share / params.pixelSpread();
    const Arg lens =
        data(0, shared::LensData{static_cast<float>(eye.aperture / (2 * eye.focus * params.pixelSpread())),
                                 static_cast<float>(eye.focus), static_cast<float>(share), static_cast<float>(widest)});
    const ImageId circles = graph.image("circles of confusion", picture.spec());
    const ImageId blurred = graph.image("defocused", picture.spec());
    context.compute(shaders::confusion_comp, gbuffer + Args{lens, target(1, circles)}, context.pixels());
    graph.require(circles);
    context.compute(shaders::defocus_comp, {lens, sampled(1, circles), sampled(2, picture), target(3, blurred)},
                    context.pixels());
    return blurred;
}

}  // namespace airlight
