#include "render/temporal/history.h"

#include <algorithm>
#include <cstring>

#include "render/temporal/temporal_data.h"
#include "shaders/motion_comp.h"
#include "shaders/temporal_resolve_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

// A change is about the share by which it alters the bounced light.
constexpr double jump = 1;
constexpr double perRadian = 1.7, perMetre = 1, ofMovingThings = 0.025;

/// The mean of the frames lags by half of this.
constexpr double mostChangeAveraged = 0.16;
constexpr double mostFramesAveraged = 12;

double relativeChange(Vec3 before, Vec3 now) {
    return largest(glm::abs(now - before)) / glm::max(glm::max(largest(before), largest(now)), 1e-30);
}

double changeOf(const DirectionalLight& before, const DirectionalLight& now) {
    if (before.shadows != now.shadows) return jump;
    return (perRadian * glm::distance(before.toLight, now.toLight)) +
           relativeChange(before.illuminance, now.illuminance);
}

double changeOf(const Light& before, const Light& now) {
    if (before == now) return 0;
    Light moved = before;
    std::tie(moved.position, moved.direction, moved.intensity, moved.lumens, moved.color, moved.temperature) =
        std::tie(now.position, now.direction, now.intensity, now.lumens, now.color, now.temperature);
    if (moved != now) return jump;
    return (perMetre * glm::distance(before.position, now.position)) +
           (perRadian * glm::distance(glm::normalize(before.direction), glm::normalize(now.direction))) +
           relativeChange(strengthOf(before), strengthOf(now));
}

double changeOf(const PlacedFog& before, const PlacedFog& now) {
    if (before == now) return 0;
    return ofMovingThings + relativeChange(Vec3(fullExtinction(before)), Vec3(fullExtinction(now))) +
           relativeChange(toVector(before.emission), toVector(now.emission)) + (before.kind != now.kind ? jump : 0);
}

double changeOf(const PlacedCloud& before, const PlacedCloud& now) {
    constexpr double edge = 50;  // the metres over which their shadows fade
    Cloud moved = before;
    moved.offset = now.offset;
    if (moved != static_cast<const Cloud&>(now)) return jump;
    return glm::length(now.offset - before.offset + now.wind * (now.seconds - before.seconds)) / edge;
}

double changeOf(const MaterialData& before, const MaterialData& now) {
    if (before.kind != now.kind) return jump;
    return largest(glm::abs(before.baseColor - now.baseColor)) + relativeChange(before.emission, now.emission) +
           std::abs(before.roughness - now.roughness) + std::abs(before.metallic - now.metallic) +
           std::abs(before.opacity - now.opacity);
}

template <class Item>
double changeOf(const std::vector<Item>& before, const std::vector<Item>& now) {
    if (before.size() != now.size()) return jump;
    double most = 0;
    for (std::size_t i = 0; i < now.size(); ++i) most = glm::max(most, changeOf(before[i], now[i]));
    return most;
}

/// Rows that take a point from where it is to where it was, both from this frame's camera. The first stands still.
std::vector<glm::mat3x4> movesBetween(const FlatScene& before, const FlatScene& now, Vec3 eye, int& firstMoved) {
    std::vector<glm::mat3x4> moves{glm::mat3x4(1)};
    if (&before == &now || before.instances.size() != now.instances.size()) return moves;
    for (int index = 0; index < std::ssize(now.instances); ++index) {
        glm::dmat4 old = before.instances[index].transform;
        glm::dmat4 current = now.instances[index].transform;
        if (old == current || glm::determinant(current) == 0) continue;
        // An id is one more than its index.
        if (moves.size() == 1) firstMoved = index;
        moves.resize(index + 1 - firstMoved, glm::mat3x4(1));
        old[3] -= glm::dvec4(eye, 0);
        current[3] -= glm::dvec4(eye, 0);
        moves.emplace_back(glm::transpose(old * glm::inverse(current)));
    }
    return moves;
}

}  // namespace

double framesToAverage(const FrameSnapshot& before, const FrameSnapshot& now) {
    const auto fixedPartOf = [](const FrameSnapshot& frame) {
        const FrameParams& params = frame.params;
        return std::tie(frame.generation, params.quality, params.viewpoint.projection, params.sky, params.panorama,
                        params.indirect, params.classic, params.shading, params.classicFog, params.wireframe);
    };
    if (fixedPartOf(before) != fixedPartOf(now) || before.params.ground.has_value() != now.params.ground.has_value() ||
        before.flatScene->instances.size() != now.flatScene->instances.size() ||
        now.params.viewpoint.projection == Projection::Equirect)
        return 1;
    const double change = std::max(
        {changeOf(before.params.beams, now.params.beams), changeOf(before.params.lamps, now.params.lamps),
         changeOf(before.params.fogs, now.params.fogs), changeOf(before.params.clouds, now.params.clouds),
         changeOf(before.materials, now.materials), before.flatScene != now.flatScene ? ofMovingThings : 0, 1e-9});
    return glm::clamp(mostChangeAveraged / change, 1.0, mostFramesAveraged);
}

Arg addMotion(const PassContext& context, const Args& gbuffer, const FrameSnapshot& before, const FrameSnapshot& now) {
    constexpr int idsPerLine = 256;
    const Viewpoint& eye = before.params.viewpoint;
    const glm::dvec4 w =
        eye.projection == Projection::Orthographic ? glm::dvec4(0, 0, 0, 1) : glm::dvec4(eye.forward(), 0);
    MotionData data{{glm::dvec4(eye.basis[0] / eye.halfExtent().x, 0) - eye.offCentre().x * w,
                     eye.offCentre().y * w - glm::dvec4(eye.basis[1] / eye.halfExtent().y, 0), w},
                    now.params.viewpoint.position - eye.position};
    std::vector<glm::mat3x4> moves =
        movesBetween(*before.flatScene, *now.flatScene, now.params.viewpoint.position, data.firstMoved);
    const bool anyMoved = moves.size() > 1;
    const int lines = (static_cast<int>(moves.size()) + idsPerLine - 1) / idsPerLine;
    moves.resize(std::size_t{idsPerLine} * lines, glm::mat3x4(1));
    Graph& graph = context.graph;
    graph.label("motion");
    const ImageId motions = graph.image("motion", {context.params.size.width, context.params.size.height});
    context.compute(shaders::motion_comp,
                    gbuffer + Args{uniforms(0, data), texels(1, graph.table("moves", {3 * idsPerLine, lines}, moves)),
                                   target(2, motions), constant(kMoves, anyMoved)},
                    context.pixels());
    return texels(motionSlot, motions);
}

ImageId addTemporalResolve(const PassContext& context, const ImageId& picture, const ImageId& history, double kept,
                           const std::optional<Arg>& motion) {
    Graph& graph = context.graph;
    graph.label("anti-aliasing");
    const ImageId shown = graph.imageBeside("shown", picture.spec(), history, true);
    context.compute(shaders::temporal_resolve_comp,
                    {uniforms(0, ResolveData{.kept = static_cast<float>(kept)}), texels(1, picture),
                     sampled(2, kept > 0 ? history : picture), target(3, shown),
                     motion.value_or(texels(motionSlot, graph.blank())), constant(kHistory, motion.has_value())},
                    context.pixels());
    graph.require(shown);
    return shown;
}

}  // namespace airlight
