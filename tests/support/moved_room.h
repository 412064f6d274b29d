// A closed room under the sun, which is moved while a live view looks into it.
#pragma once

#include "support/rendering.h"

namespace airlight::test {

/// The picture's mean after the move, when the radiance cache still lags, over its mean before.
inline double lightInAMovedRoom(Renderer& renderer) {
    Scene scene = sceneFrom(R"(
        render = {size = [32, 18], quality = "realtime"}
        camera = {position = [0, 1.5, 1], look_at = [0, 1.5, -2]}
        sun = {azimuth = 90, elevation = 30}
        sky.model = "none"
        fog = [{kind = "volume", position = [0, 1.5, 0], size = [3, 2, 3], visibility = 20}]
        light = [{position = [0, 2.5, 0], intensity = 100}]
        shape = [{position = [0, 1.5, 0], size = [4, 3, 4]}]
    )");
    const auto shown = [&] {
        unwrap(renderer.setScene(scene, PictureContent::Radiance));
        unwrap(renderer.refine());
        const Shot shot{unwrap(renderer.picture())};
        double sum = 0;
        for (int i = 0; i < 32 * 18; ++i) sum += shot.luminance(i % 32, i / 32);
        return sum;
    };
    const double before = shown();
    scene.shapes[0].position.x -= 0.2;
    scene.sun->azimuth = 91;
    return shown() / before;
}

}  // namespace airlight::test
