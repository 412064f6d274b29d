#include "support/probe_baker.h"
#include <airlight/sequence.h>
#include <airlight/view.h>
#include "core/failure.h"
#include "core/math.h"

namespace airlight::test {

std::vector<glm::vec4> bakeProbes(Scene scene, const AirlightProbeGrid& grid, const glm::dmat3& fromHost, int samples) {
    constexpr int across = 24, down = 12;
    scene.render = {.size = {across, down}, .quality = Quality::Reference, .samples = samples};
    const glm::ivec3 size(grid.size[0], grid.size[1], grid.size[2]);
    const Vec3 low(grid.low[0], grid.low[1], grid.low[2]), high(grid.high[0], grid.high[1], grid.high[2]);
    const Viewpoint round{.projection = Projection::Equirect, .aspect = 2};
    std::vector<glm::vec4> terms(9 * size.x * size.y * size.z);
    Studio studio;
    for (int probe = 0; probe < size.x * size.y * size.z; ++probe) {
        const glm::ivec3 index = glm::ivec3(probe, probe / size.x, probe / (size.x * size.y)) % size;
        const Vec3 position = fromHost * glm::mix(low, high, Vec3(index) / Vec3(size - 1));
        scene.camera = {.position = position, .lookAt = position + round.forward(), .projection = Projection::Equirect};
        scene.render.seed = probe;
        const std::vector<float> radiance = unwrap(studio.make(scene, PictureContent::Radiance)).picture.radiance;
        for (int i = 0; i < across * down; ++i) {
            const int row = i / across;
            const Vec3 direction =
                round.rayThrough({(((2.0 * (i % across)) + 1) / across) - 1, 1 - (((2.0 * row) + 1) / down)}).direction;
            const double solidAngle = 2 * pi / across * (std::cos(pi * row / down) - std::cos(pi * (row + 1) / down));
            const Vec3 n = glm::normalize(direction * fromHost);
            // A matte surface keeps 1, 2/3 and 1/4 of the three orders.
            constexpr double first = 0.488603 * 2 / 3, second = 1.092548 / 4;
            const std::array basis{0.282095,
                                   first * n.y,
                                   first * n.z,
                                   first * n.x,
                                   second * n.x * n.y,
                                   second * n.y * n.z,
                                   0.315392 / 4 * ((3 * n.z * n.z) - 1),
                                   second * n.x * n.z,
                                   second / 2 * ((n.x * n.x) - (n.y * n.y))};
            for (int term = 0; term < 9; ++term) {
                terms[(9 * probe) + term] +=
                    static_cast<float>(solidAngle * basis.at(term)) *
                    glm::vec4(radiance[4 * i], radiance[(4 * i) + 1], radiance[(4 * i) + 2], 0);
            }
        }
    }
    return terms;
}

}  // namespace airlight::test
