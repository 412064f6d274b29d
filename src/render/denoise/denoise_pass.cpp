#include "render/denoise/denoise_pass.h"

#include "render/denoise/denoise_data.h"
#include "shaders/demodulate_comp.h"
#include "shaders/denoise_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

Denoiser::Denoiser(const PassContext& context, int samples, bool gathers)
    : context_(context),
      lightings_(samples / context.params.quality.samplesPerLighting),
      works_(gathers && context.params.quality.denoises && lightings_ >= 4) {
    const Size size = works_ ? context.params.size : Size{1, 1};
    moments_ = context.graph.image("moments", {size.width, size.height, momentCount, ImageShape::Array});
}

Args Denoiser::args() const { return {target(momentsSlot, moments_), constant(kDenoises, works_)}; }

void Denoiser::addCorrection(const Args& gbuffer, const ImageId& surfaces) const {
    constexpr int levels = 5;
    if (!works_) return;
    Graph& graph = context_.graph;
    graph.label("denoising");
    const int side = context_.params.quality.outdoors.blockSide;
    const auto argsFor = [&](int stride) {
        return Args{data(0, DenoiseData{stride, static_cast<float>(lightings_)}), texels(momentsSlot, moments_)};
    };
    ImageId light = graph.image("denoised", surfaces.spec());
    ImageId spare = graph.image("spare denoised", surfaces.spec());
    context_.compute(shaders::demodulate_comp, argsFor(side) + Args{target(1, light)}, context_.pixels());
    for (int level = 0; level < levels; ++level) {
        std::swap(light, spare);
        context_.compute(shaders::denoise_comp,
                         gbuffer + argsFor(side << level) +
                             Args{target(1, light), texels(2, spare), target(3, surfaces),
                                  constant(kLastLevel, level + 1 == levels)},
                         context_.pixels());
    }
}

}  // namespace airlight
