#include "dropins/rig.h"

#include <cstring>
#include <filesystem>
#include <fstream>

#include "support/images.h"

namespace airlight::test {

const gpu::Shader& DropInRig::shader(const std::string& name) {
    auto& [key, module] = *modules_.try_emplace(language + "_" + name).first;
    if (module.words.empty()) {
        const auto file = std::filesystem::path(AIRLIGHT_SPIRV_DIR) / (key + ".spv");
        const std::size_t bytes = std::filesystem::file_size(file);
        module.words.resize(bytes / sizeof(std::uint32_t));
        std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(module.words.data()), bytes);
        module.shader = {key, module.words};
    }
    return module.shader;
}

Texels DropInRig::produce(Size size, const std::function<void(gpu::Recorder&, const gpu::Image&)>& record) {
    Texels texels(size.width * size.height);
    const gpu::Buffer readback(host_.device(), std::span(texels).size_bytes(), gpu::Memory::Readback);
    gpu::Image target;
    host_.run([&](gpu::Recorder& recorder) {
        target = recorder.createImage({.width = size.width,
                                       .height = size.height,
                                       .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT});
        record(recorder, target);
        recorder.barrier();
        recorder.copy(target, readback.range());
    });
    std::memcpy(texels.data(), readback.data(), readback.size());
    return texels;
}

Texels DropInRig::probe(const std::string& name, std::span<const std::byte> inputs, int columns,
                        const dropin::FogPass& pass) {
    gpu::Image tables;
    return produce({columns, probeRows}, [&](gpu::Recorder& recorder, const gpu::Image& answers) {
        tables = filledImage(recorder, {.width = tableSize.width, .height = tableSize.height, .usage = 0}, table);
        const gpu::Bindings bindings{gpu::uniform(0, recorder.upload(pass)),
                                     gpu::uniform(4, recorder.uploadBytes(inputs)), gpu::target(5, answers),
                                     gpu::sampled(6, tables)};
        recorder.dispatch(shader(name), {}, bindings, gpu::Threads{});
    });
}

void DropInRig::draw(gpu::Recorder& recorder, const gpu::Bindings& bindings, const gpu::Image& target,
                     Coverage coverage, bool negativeViewport) {
    const bool quad = coverage == Coverage::Quad;
    const gpu::Shader* vertex = &shader(quad ? "quad" : "triangle");
    programs_[vertex] = {.vertex = vertex,
                         .fragment = &shader("pixel"),
                         .colorFormats = {target.spec().format},
                         .depthTest = VK_COMPARE_OP_ALWAYS,
                         .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    const int width = target.spec().width;
    const int height = target.spec().height;

    // The recorder overwrites colour only where it has a depth buffer.
    unusedDepth_ = recorder.createImage({.width = width,
                                         .height = height,
                                         .format = gpu::depthFormat,
                                         .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT});
    recorder.beginRendering({.colors = {&target}, .depth = &unusedDepth_});
    if (negativeViewport) {
        const auto rows = static_cast<float>(height);
        const VkViewport viewport{0, rows, static_cast<float>(width), -rows, 0, 1};
        vkCmdSetViewport(recorder.commands(), 0, 1, &viewport);
    }
    recorder.bind(programs_[vertex], {}, bindings);
    vkCmdSetCullMode(recorder.commands(), VK_CULL_MODE_NONE);
    vkCmdSetFrontFace(recorder.commands(), VK_FRONT_FACE_CLOCKWISE);
    vkCmdDraw(recorder.commands(), quad ? 4 : 3, 1, 0, 0);
    recorder.endRendering();
}

Texels DropInRig::fogPass(const PassInput& input, Coverage coverage) {
    gpu::Image color;
    gpu::Image depth;
    return produce(input.size, [&](gpu::Recorder& recorder, const gpu::Image& target) {
        const auto [width, height] = input.size;
        color = filledImage(recorder, {.width = width, .height = height, .usage = 0}, input.color);
        depth = filledImage(recorder, {.width = width, .height = height, .format = gpu::depthFormat, .usage = 0},
                            input.depth);
        gpu::Bindings bindings{gpu::uniform(0, recorder.upload(input.constants)),
                               gpu::sampled(1, color, gpu::unfiltered), gpu::sampled(2, depth, gpu::unfiltered)};
        if (coverage == Coverage::Compute) {
            bindings.push_back(gpu::target(3, target));
            recorder.dispatch(shader("compute"), {}, bindings, gpu::threadsFor(target.spec()));
        } else {
            draw(recorder, bindings, target, coverage, input.negativeViewport);
        }
    });
}

double gap(glm::dvec4 first, glm::dvec4 second) {
    const glm::dvec4 apart = glm::abs(first - second);
    if (glm::any(glm::isnan(apart))) return std::numeric_limits<double>::infinity();
    return std::max({apart.x, apart.y, apart.z, apart.w});
}

}  // namespace airlight::test
