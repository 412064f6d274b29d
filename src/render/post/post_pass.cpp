#include "render/post/post_pass.h"

#include <fmt/format.h>

#include "core/color.h"
#include "render/post/post_data.h"
#include "render/shaderlib/constants.h"
#include "shaders/bloom_downsample_comp.h"
#include "shaders/bloom_upsample_comp.h"
#include "shaders/meter_comp.h"
#include "shaders/tonemap_comp.h"

namespace airlight {

using namespace gpu;

namespace {

std::vector<ImageId> addPyramid(Graph& graph, const ImageId& radiance) {
    constexpr int smallestSide = 8;
    std::vector<ImageId> levels;
    ImageSpec spec{(radiance.spec().width + 3) / 4, (radiance.spec().height + 3) / 4};
    while (true) {
        const ImageId level = graph.image(fmt::format("bloom {}", levels.size()), spec);
        graph.compute(shaders::bloom_downsample_comp,
                      {sampled(0, levels.empty() ? radiance : levels.back()), target(1, level)}, threadsFor(spec));
        levels.push_back(level);
        if (std::max(spec.width, spec.height) <= smallestSide) return levels;
        spec = {(spec.width + 1) / 2, (spec.height + 1) / 2};
    }
}

ImageId addLut(Graph& graph, const std::shared_ptr<const ColorLut>& lut) {
    if (!lut) return graph.blank(ImageShape::Volume);
    const ImageId image = graph.image(
        "lut",
        {.width = lut->size.x, .height = lut->size.y, .depth = lut->size.z, .shape = ImageShape::Volume, .usage = 0});
    graph.upload(image, graph.identify(lut), std::span(lut->colors).size_bytes(), [lut](std::span<std::byte> bytes) {
        std::ranges::copy(std::as_bytes(std::span(lut->colors)), bytes.begin());
    });
    return image;
}

Arg postUniforms(const Exposure& exposure, int bloomLevels, glm::vec4 part, const ColorLut& lut) {
    const auto side = static_cast<float>(lut.size.x);
    const glm::vec3 scale = (side - 1) / side / (lut.high - lut.low);
    return uniforms(1, shared::PostData{.whiteBalance = glm::mat3(whiteBalance(exposure.whiteBalance)),
                                        .glarePart = part,
                                        .ev100 = static_cast<float>(exposure.ev100.value_or(0)),
                                        .automatic = exposure.ev100 ? 0.0F : 1.0F,
                                        .compensation = static_cast<float>(exposure.compensation),
                                        .bloom = static_cast<float>(exposure.bloom),
                                        .nightVision = static_cast<float>(exposure.nightVision),
                                        .bloomLevels = static_cast<float>(bloomLevels),
                                        .grade = gradeOf(exposure),
                                        .lutScale = {scale, 0},
                                        .lutOffset = {0.5F / side - scale * lut.low, 0}});
}

}  // namespace

Metered addMetering(Graph& graph, const ImageId& radiance, const Exposure& exposure) {
    graph.label("post");
    const std::vector<ImageId> pyramid = addPyramid(graph, radiance);
    const Metered metered{pyramid.front(), static_cast<int>(pyramid.size()),
                          graph.buffer("exposure", sizeof(glm::vec4)),
                          graph.buffer("exposure copy", sizeof(glm::vec4), Memory::Readback)};
    graph.compute(shaders::meter_comp,
                  {sampled(0, pyramid.front()), postUniforms(exposure, 0, {}, {}), storage(2, metered.exposure)},
                  Threads{});
    graph.copy(metered.exposure, metered.exposureCopy, {0, 0, sizeof(glm::vec4)});
    graph.require(metered.exposureCopy);
    for (std::size_t i = pyramid.size() - 1; i > 0; --i) {
        graph.compute(shaders::bloom_upsample_comp, {sampled(0, pyramid[i]), target(1, pyramid[i - 1])},
                      threadsFor(pyramid[i - 1].spec()));
    }
    return metered;
}

ImageId addToneMap(Graph& graph, const ImageId& radiance, const Metered& metered, const Exposure& exposure,
                   const RenderSettings& settings, const std::shared_ptr<const ColorLut>& lut, glm::vec4 part) {
    static const ColorLut none;
    using namespace shared;
    graph.label("post");
    const Size size = settings.size;
    const ImageId display =
        graph.image("display", {.width = size.width, .height = size.height, .format = VK_FORMAT_R8G8B8A8_UNORM});
    graph.compute(
        shaders::tonemap_comp,
        {sampled(0, radiance), postUniforms(exposure, metered.bloomLevels, part, lut ? *lut : none),
         sampled(5, addLut(graph, lut)), constant(kGraded, isGraded(exposure)),
         constant(kLut, lut ? (lut->size.y > 1 ? 3 : 1) : 0), uniform(2, metered.exposure), sampled(3, metered.bloom),
         target(4, display), constant(kToneMap, static_cast<int>(exposure.toneMap)),
         constant(kEnlarged, size != Size{radiance.spec().width, radiance.spec().height}),
         constant(kClassic, settings.classic)},
        threadsFor(display.spec()));
    graph.require(display);
    return display;
}

}  // namespace airlight
