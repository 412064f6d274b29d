// Runs the drop-in shaders of one language under the validation layers, which fail any test that they speak in.
#pragma once

#include <airlight/shader_constants.h>
#include <airlight/types.h>
#include <gtest/gtest.h>

#include <glm/glm.hpp>
#include <random>

#include "host/host.h"

namespace airlight::test {

using Texels = std::vector<glm::vec4>;

inline Vec3 wide(dropin::Float3 v) { return {v.x, v.y, v.z}; }

inline dropin::Float3 narrow(Vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/// What the fog pass reads. Rows are in the order of memory.
struct PassInput {
    dropin::FogPass constants{};
    Size size{};
    Texels color{};
    std::vector<float> depth{};
    bool negativeViewport = false;  ///< Sends y = 1 in clip space to row 0, as Direct3D does.
};

enum class Coverage { Triangle, Quad, Compute };

class Dice {
public:
    float between(float low, float high) { return std::uniform_real_distribution(low, high)(engine_); }
    int below(int count) { return std::uniform_int_distribution(0, count - 1)(engine_); }
    dropin::Float3 point(float low, float high) { return {between(low, high), between(low, high), between(low, high)}; }
    dropin::Float3 direction() { return narrow(glm::normalize(wide(point(-1, 1)))); }

private:
    std::mt19937 engine_{1};
};

class DropInRig : public testing::Test {
protected:
    static constexpr int probeRows = 64;

    /// Runs a shader of probes/ once. It answers in `probeRows` rows.
    Texels probe(const std::string& name, std::span<const std::byte> inputs, int columns,
                 const dropin::FogPass& pass = {});

    /// A row of answers for each case.
    template <class Case>
    Texels probeEach(const std::string& name, std::vector<Case> cases, int columns) {
        cases.resize((cases.size() + probeRows - 1) / probeRows * probeRows);
        Texels answers;
        for (std::size_t first = 0; first < cases.size(); first += probeRows) {
            const Texels batch = probe(name, std::as_bytes(std::span(cases).subspan(first, probeRows)), columns);
            answers.insert(answers.end(), batch.begin(), batch.end());
        }
        return answers;
    }

    Texels fogPass(const PassInput& input, Coverage coverage);

    std::string language;  ///< "glsl" or "hlsl".

    /// A picture for the probes that sample one.
    Size tableSize{1, 1};
    Texels table{glm::vec4(0)};

private:
    struct Module {
        std::vector<std::uint32_t> words;
        gpu::Shader shader;
    };

    const gpu::Shader& shader(const std::string& name);
    void draw(gpu::Recorder& recorder, const gpu::Bindings& bindings, const gpu::Image& target, Coverage coverage,
              bool negativeViewport);

    /// Makes a target, lets `record` fill it, and reads it back.
    Texels produce(Size size, const std::function<void(gpu::Recorder&, const gpu::Image&)>& record);

    std::map<std::string, Module> modules_;
    std::map<const gpu::Shader*, gpu::RasterProgram> programs_;  ///< By vertex shader.
    gpu::Host host_{{.onValidationMessage = [](const std::string& message) { ADD_FAILURE() << message; }}};
    gpu::Image unusedDepth_;
};

/// The parameter is the language.
class DropInTest : public DropInRig, public testing::WithParamInterface<std::string> {
protected:
    DropInTest() { language = GetParam(); }
};

#define AIRLIGHT_IN_BOTH_LANGUAGES(Suite)                                    \
    INSTANTIATE_TEST_SUITE_P(DropIn, Suite, testing::Values("glsl", "hlsl"), \
                             [](const auto& language) { return language.param; })

/// The largest difference in any channel. It is infinite if either side has a NaN.
double gap(glm::dvec4 first, glm::dvec4 second);

}  // namespace airlight::test
