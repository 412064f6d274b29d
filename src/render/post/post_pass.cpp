#include "render/post/post_pass.h"

#include <array>
#include <cstring>

#include "core/color.h"
#include "render/post/post_data.h"
#include "shaders/develop_comp.h"
#include "shaders/meter_comp.h"
#include "shaders/shrink_comp.h"
#include "shaders/spread_comp.h"

namespace airlight {

using namespace gpu;

void PostPass::shrink(Recorder& recorder, const Image& radiance) {
    constexpr int smallestSide = 8;
    std::vector<ImageSpec> levels{{(radiance.spec().width + 3) / 4, (radiance.spec().height + 3) / 4}};
    while (std::max(levels.back().width, levels.back().height) > smallestSide) {
        levels.push_back({(levels.back().width + 1) / 2, (levels.back().height + 1) / 2});
    }
    pyramid_.resize(levels.size());
    for (std::size_t i = 0; i < levels.size(); ++i) {
        recorder.ensure(pyramid_[i], levels[i]);
        recorder.dispatch(shaders::shrink_comp, {},
                          {sampled(0, i == 0 ? radiance : pyramid_[i - 1]), target(1, pyramid_[i])},
                          threadsFor(pyramid_[i]));
    }
}

Binding PostPass::upload(Recorder& recorder, const Exposure& exposure, glm::vec4 part) const {
    return uniform(
        1, recorder.uploadUniforms(shared::PostData{.whiteBalance = glm::mat3(whiteBalance(exposure.whiteBalance)),
                                                    .glarePart = part,
                                                    .ev100 = static_cast<float>(exposure.ev100.value_or(0)),
                                                    .automatic = exposure.ev100 ? 0.0F : 1.0F,
                                                    .compensation = static_cast<float>(exposure.compensation),
                                                    .bloom = static_cast<float>(exposure.bloom),
                                                    .nightVision = static_cast<float>(exposure.nightVision),
                                                    .bloomLevels = static_cast<float>(pyramid_.size())}));
}

void PostPass::record(Recorder& recorder, const Image& radiance, const Exposure& exposure,
                      const RenderSettings& settings) {
    recorder.label("post");
    if (exposure_.size() == 0) {
        exposure_ = Buffer(recorder.device, sizeof(glm::vec4));
        exposureCopy_ = Buffer(recorder.device, sizeof(glm::vec4), Memory::Readback);
    }
    shrink(recorder, radiance);
    const Binding post = upload(recorder, exposure, {0, 0, 1, 1});
    recorder.dispatch(shaders::meter_comp, {}, {sampled(0, pyramid_[0]), post, storage(2, exposure_.range())},
                      Threads{});
    recorder.copy(exposure_.range(), exposureCopy_.range());
    for (std::size_t i = pyramid_.size() - 1; i > 0; --i) {
        recorder.dispatch(shaders::spread_comp, {}, {sampled(0, pyramid_[i]), target(1, pyramid_[i - 1])},
                          threadsFor(pyramid_[i - 1]));
    }
    develop(recorder, radiance, post, exposure.toneMap, settings);
}

void PostPass::recordTile(Recorder& recorder, const Image& radiance, const Exposure& exposure, RenderSettings settings,
                          glm::vec4 part) {
    settings.size = {radiance.spec().width, radiance.spec().height};
    develop(recorder, radiance, upload(recorder, exposure, part), exposure.toneMap, settings);
}

void PostPass::develop(Recorder& recorder, const Image& radiance, const Binding& post, ToneMap toneMap,
                       const RenderSettings& settings) {
    const Size size = settings.size;
    recorder.ensure(display_, {.width = size.width, .height = size.height, .format = VK_FORMAT_R8G8B8A8_UNORM});
    const bool enlarged = size != Size{radiance.spec().width, radiance.spec().height};
    const std::array<std::int32_t, 3> constants{static_cast<std::int32_t>(toneMap), enlarged ? 1 : 0,
                                                settings.classic ? 1 : 0};
    recorder.dispatch(
        shaders::develop_comp, constants,
        {sampled(0, radiance), post, uniform(2, exposure_.range()), sampled(3, pyramid_[0]), target(4, display_)},
        threadsFor(display_));
}

double PostPass::ev100() const {
    glm::vec4 metered;
    std::memcpy(&metered, exposureCopy_.data(), sizeof(metered));
    return metered.y;
}

}  // namespace airlight
