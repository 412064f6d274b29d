// Rendering under the validation layers, which fail any test that they speak in.
#pragma once

#include <airlight/renderer.h>
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "core/color.h"
#include "core/failure.h"

namespace airlight::test {

Scene sceneFrom(std::string_view toml);

/// A picture with all its layers.
struct Shot : Picture {
    Vec3 at(const std::vector<float>& layer, int x, int y) const;
    Vec3 centre(const std::vector<float>& layer) const { return at(layer, size.width / 2, size.height / 2); }
    double luminance(int x, int y) const { return luminanceOf(at(radiance, x, y)); }
    double centreLuminance() const { return luminanceOf(centre(radiance)); }
    std::vector<double> luminances() const;
    double meanLuminance() const;

    /// Of a pixel's centre, as Viewpoint::rayThrough() takes it.
    glm::dvec2 screen(int x, int y) const;

    bool finiteAndNonNegative() const;
};

/// Mean absolute difference in luminance, over the mean luminance.
double difference(const Shot& first, const Shot& second);

/// A scene with no sky or sun, one sample, and a camera at the origin that looks north.
Scene darkScene(Size size = {65, 37});

Shape glowing(ShapeKind kind, Vec3 position, Vec3 size, double luminance);

class RenderTest : public testing::Test {
protected:
    Shot shoot(const Scene& scene);

    Renderer renderer =
        unwrap(Renderer::create({.onValidationMessage = [](const std::string& message) { ADD_FAILURE() << message; }}));
};

}  // namespace airlight::test
