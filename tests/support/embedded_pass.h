// The atmosphere library in a host that draws one wall.
#pragma once

#include <airlight/atmosphere.h>
#include <gmock/gmock.h>
#include <cstring>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include "support/images.h"
#include "support/plain_device.h"

namespace airlight::test {

inline void storeMatrix(float* to, const glm::mat4& matrix) { std::memcpy(to, &matrix, sizeof(matrix)); }

inline glm::mat4 reversedDepth(glm::mat4 clip) {
    for (int column = 0; column < 4; ++column) clip[column].z = clip[column].w - clip[column].z;
    return clip;
}

/// A host that draws one white wall, 100 m to the north, under a sky with no light.
class EmbeddedPass : public testing::Test {
protected:
    static constexpr int width = 48, height = 32;

    void open(AirlightAxes axes = AIRLIGHT_Y_UP_RIGHT_HANDED, float unit = 1, AirlightHost info = {}) {
        const gpu::DeviceHandles& handles = host.handles();
        info = {handles.getInstanceProcAddr,
                handles.instance,
                handles.physicalDevice,
                handles.device,
                2,
                axes,
                unit,
                info.allocator,
                info.allocationCallbacks,
                info.pipelineCache};
        AirlightAtmosphere* made = nullptr;
        ASSERT_EQ(airlightCreate(&info, &made), AIRLIGHT_OK);
        pass.reset(made);
        set({{"sky.model", "none"}, {"sun.illuminance", "0"}, {"fog.0.extinction", "0.01"}, {"fog.0.height", "1e5"}});
    }

    void set(const std::vector<std::pair<const char*, const char*>>& keys) const {
        for (const auto& [key, value] : keys) ASSERT_EQ(airlightSet(pass.get(), key, value), AIRLIGHT_OK) << key;
    }

    static AirlightView viewOf(const glm::mat4& clipFromView, const glm::mat4& viewFromWorld = glm::mat4(1)) {
        AirlightView view{.area = {{}, {width, height}}};
        storeMatrix(view.viewFromWorld, viewFromWorld);
        storeMatrix(view.clipFromView, clipFromView);
        return view;
    }

    /// Every texel of `shadow` holds `shadowDepths`, by layer.
    std::vector<glm::vec4> draw(const std::vector<AirlightView>& views, float depth, float color,
                                const std::vector<float>& shadowDepths = {1}, VkBool32 reversed = VK_FALSE) {
        return drawOver(views, std::vector(width * height, depth), color, shadowDepths, reversed);
    }

    std::vector<glm::vec4> drawOver(const std::vector<AirlightView>& views, const std::vector<float>& pixelDepths,
                                    float color, const std::vector<float>& shadowDepths = {1},
                                    VkBool32 reversed = VK_FALSE) {
        std::vector<glm::vec4> texels(width * height, glm::vec4(color, color, color, 0.25));
        const gpu::Buffer copy(host.device(), texels.size() * sizeof(glm::vec4), gpu::Memory::Readback);
        host.run([&](gpu::Recorder& recorder) {
            colors = filledImage(recorder, {width, height}, texels);
            depths = filledImage(recorder, {.width = width, .height = height, .format = gpu::depthFormat, .usage = 0},
                                 pixelDepths);
            shadow = filledImage(
                recorder, {1, 1, static_cast<int>(shadowDepths.size()), gpu::ImageShape::Array, gpu::depthFormat, 0},
                shadowDepths);
            const AirlightImages images{colors.view(),   {depths.view()}, {shadow.view()},
                                        {shadow.view()}, reversed,        reversed};
            airlightBeginFrame(pass.get(), 0);
            for (const AirlightView& view : views) {
                EXPECT_EQ(airlightPrepareView(pass.get(), recorder.commands(), &view, nullptr), AIRLIGHT_OK)
                    << airlightError(pass.get());
            }
            for (const AirlightView& view : views)
                airlightRecordView(pass.get(), recorder.commands(), view.id, &images);
            recorder.barrier();
            recorder.copy(colors, copy.range());
        });
        std::memcpy(texels.data(), copy.data(), copy.size());
        return texels;
    }

    /// An image for the pass to fill.
    gpu::Image target(const gpu::ImageSpec& spec) {
        gpu::Image image;
        host.run([&](gpu::Recorder& recorder) { image = recorder.createImage(spec); });
        return image;
    }

    std::vector<glm::vec4> texelsOf(const gpu::Image& image) {
        std::vector<glm::vec4> texels(image.spec().width * image.spec().height * image.spec().depth);
        const gpu::Buffer copy(host.device(), std::span(texels).size_bytes(), gpu::Memory::Readback);
        host.run([&](gpu::Recorder& recorder) { recorder.copy(image, copy.range()); });
        std::memcpy(texels.data(), copy.data(), copy.size());
        return texels;
    }

    static float depthAt(const glm::mat4& clipFromView, float range) {
        const glm::vec4 clip = clipFromView * glm::vec4(0, 0, -range, 1);
        return clip.z / clip.w;
    }

    const glm::mat4 lens = glm::scale(glm::perspectiveRH_ZO(1.0F, 1.5F, 1.0F, 500.0F), {1, -1, 1});
    PlainDevice host;
    gpu::Image colors, depths, shadow;
    std::unique_ptr<AirlightAtmosphere, decltype(&airlightDestroy)> pass{nullptr, airlightDestroy};
};

}  // namespace airlight::test
