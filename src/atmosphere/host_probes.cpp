#include "atmosphere/host_probes.h"
#include <cstring>
#include "core/limits.h"
#include "shaders/host_probes_on_air_comp.h"
#include "shaders/host_probes_on_fog_comp.h"

namespace airlight {

namespace {

constexpr std::size_t termCount = 9, mostProbes = std::size_t{1} << 18U, mostProbesAlong = 128;
using Terms = std::array<double, termCount>;

/// The header's harmonics, with the matte surface's blur taken out of them.
Terms hostRadianceBasis(Vec3 n) {
    constexpr double first = 0.488603 * 1.5, second = 4;
    return {0.282095,
            first * n.y,
            first * n.z,
            first * n.x,
            second * 1.092548 * n.x * n.y,
            second * 1.092548 * n.y * n.z,
            second * 0.315392 * ((3 * n.z * n.z) - 1),
            second * 1.092548 * n.x * n.z,
            second * 0.546274 * ((n.x * n.x) - (n.y * n.y))};
}

/// The functions of harmonics.glsl, each over its mean square.
Terms projectionBasis(Vec3 w) {
    return {1,
            3 * w.x,
            3 * w.y,
            3 * w.z,
            15 * w.x * w.y,
            15 * w.y * w.z,
            15 * w.x * w.z,
            1.25 * ((3 * w.y * w.y) - 1),
            3.75 * ((w.x * w.x) - (w.z * w.z))};
}

/// What each of the host's terms adds to each of Airlight's. An icosahedron's corners integrate their products exactly.
std::array<Terms, termCount> conversionFrom(const glm::dmat3& axes) {
    std::array<Terms, termCount> rows{};
    for (int corner = 0; corner < 12; ++corner) {
        Vec3 w(0);
        w[corner % 3] = (corner / 3) % 2 == 0 ? 1 : -1;
        w[(corner + 1) % 3] = corner < 6 ? std::numbers::phi : -std::numbers::phi;
        w = glm::normalize(w);
        const Terms given = hostRadianceBasis(w * axes), own = projectionBasis(w);
        for (std::size_t i = 0; i < termCount * termCount; ++i)
            rows.at(i / termCount).at(i % termCount) += own.at(i / termCount) * given.at(i % termCount) / 12;
    }
    return rows;
}

}  // namespace

HostProbes::HostProbes(const AirlightProbeGrid& grid, const HostSpace& space, Vec3 eye, shared::HostData& data)
    : axes_(space.axes) {
    const Vec3 low = vectorAt(grid.low), extent = vectorAt(grid.high) - low;
    if (grid.probes == nullptr || std::ranges::count(grid.size, 0U) > 0) reject("the ambient grid has no probes");
    limits::require(std::ranges::max(grid.size), mostProbesAlong, "probes along a side");
    size_ = {grid.size[0], grid.size[1], grid.size[2]};
    const std::size_t count = std::size_t{1} * size_.x * size_.y * size_.z;
    limits::require(count, mostProbes, "probes");
    if (!std::isfinite(glm::length(extent)) || largest(-extent) > 0)
        reject("the ambient grid's box must run from low to high");
    std::vector<glm::vec4> terms(termCount * count);
    std::memcpy(terms.data(), grid.probes, std::span(terms).size_bytes());
    for (glm::vec4& term : terms) {
        term.w = 0;
        if (!std::isfinite(term.x + term.y + term.z)) reject("a probe holds a number that is not finite");
    }
    terms_ = std::make_shared<const std::vector<glm::vec4>>(std::move(terms));
    const glm::dmat4 rows = glm::transpose(space.relativeTo(eye, glm::dmat4(1)));
    for (int axis = 0; axis < 3; ++axis)
        data.gridPlanes[axis] = extent[axis] > 0 ? (rows[axis] - low[axis] * rows[3]) / extent[axis] : glm::dvec4(0);
}

BouncedFogLight HostProbes::addTo(gpu::Graph& graph, const gpu::Arg& host) const {
    using namespace gpu;
    const ImageId grid = graph.image("host probes", {.width = size_.x,
                                                     .height = size_.y,
                                                     .depth = static_cast<int>(termCount) * size_.z,
                                                     .shape = ImageShape::Volume,
                                                     .usage = 0});
    const auto given = std::as_bytes(std::span(*terms_));
    graph.upload(grid, versionOfBytes(given), given.size(), [terms = terms_, axes = axes_](std::span<std::byte> bytes) {
        const std::array<Terms, termCount> rows = conversionFrom(axes);
        const std::size_t count = terms->size() / termCount;
        auto* texels = reinterpret_cast<glm::vec4*>(bytes.data());
        for (std::size_t texel = 0; texel < terms->size(); ++texel) {
            glm::vec4 sum(0);
            for (std::size_t term = 0; term < termCount; ++term)
                sum += static_cast<float>(rows[texel / count][term]) * (*terms)[(termCount * (texel % count)) + term];
            texels[texel] = sum;
        }
    });
    return {shaders::host_probes_on_fog_comp,
            shaders::host_probes_on_air_comp,
            {host, sampled(shared::probesSlot, grid), texels(4, graph.blank(ImageShape::Array))}};
}

}  // namespace airlight
