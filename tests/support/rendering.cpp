#include "support/rendering.h"

#include <airlight/scene_file.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace airlight::test {

Scene sceneFrom(std::string_view toml) {
    Warnings warnings;
    return unwrap(parseScene(toml, "scene.toml", warnings));
}

Vec3 Shot::at(const std::vector<float>& layer, int x, int y) const {
    const std::size_t channels = layer.size() / size.width / size.height;
    const std::size_t first = channels * ((y * size.width) + x);
    return channels == 1 ? Vec3(layer.at(first)) : Vec3(layer.at(first), layer.at(first + 1), layer.at(first + 2));
}

std::vector<double> Shot::luminances() const {
    std::vector<double> values;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) values.push_back(luminance(x, y));
    }
    return values;
}

double Shot::meanLuminance() const {
    const std::vector<double> values = luminances();
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

glm::dvec2 Shot::screen(int x, int y) const {
    return {((2.0 * x) + 1 - size.width) / size.width, (size.height - (2.0 * y) - 1) / size.height};
}

bool Shot::finiteAndNonNegative() const {
    return std::ranges::all_of(std::array{&radiance, &transmittance, &inscatter, &surface}, [](const auto* layer) {
        return std::ranges::all_of(*layer, [](float value) { return std::isfinite(value) && value >= 0; });
    });
}

double difference(const Shot& first, const Shot& second) {
    const std::vector<double> a = first.luminances();
    const std::vector<double> b = second.luminances();
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += std::abs(a[i] - b.at(i));
    return sum / static_cast<double>(a.size()) / first.meanLuminance();
}

Scene darkScene(Size size) {
    return {.render = {.size = size, .samples = 1},
            .camera = {.position = Vec3(0), .lookAt = Vec3(0, 0, -1), .fov = 60},
            .sun = Sun{.illuminance = 0, .color = Color{}},
            .sky = {.model = SkyModel::None}};
}

Shape glowing(ShapeKind kind, Vec3 position, Vec3 size, double luminance) {
    return {kind,
            position,
            Vec3(0),
            size,
            {.shading = Shading::Lambert, .baseColor = Color::grey(0), .emission = Color::grey(luminance)}};
}

Shot RenderTest::shoot(const Scene& scene) { return {unwrap(renderer.render(scene, PictureContent::Layers))}; }

}  // namespace airlight::test
