#include "render/geometry/gbuffer_pass.h"

#include <fmt/format.h>

#include <cmath>

#include "shaders/resolve_comp.h"

namespace airlight {
namespace {

/// Depth is reversed: 1 at the near plane, and 0 at infinity or at an orthographic view's far plane.
RasterView rasterViewOf(const FrameParams& params, const Viewpoint& eye, Size size, glm::dvec2 jitter) {
    const bool parallel = eye.projection == Projection::Orthographic;
    const glm::dvec2 half = eye.halfExtent();
    const glm::dvec2 shift =
        2.0 * (jitter / glm::dvec2(size.width, size.height) + glm::dvec2(eye.sideShift, -eye.shift));
    const glm::dvec4 w = parallel ? glm::dvec4(0, 0, 0, 1) : glm::dvec4(eye.forward(), 0);
    const glm::dvec4 z = parallel ? glm::dvec4(eye.basis[2], params.farPlane()) / (params.farPlane() - eye.near)
                                  : glm::dvec4(0, 0, 0, eye.near);
    const glm::dmat4 rows(glm::dvec4(eye.basis[0] / half.x, 0) - shift.x * w,
                          glm::dvec4(-eye.basis[1] / half.y, 0) - shift.y * w, z, w);
    const double error = params.quality.meshError * 2 * half.y / size.height;
    return {eye.position, glm::transpose(rows), parallel ? error : 0, parallel ? 0 : error, false,
            false,        params.fullMeshes};
}

void widen(VisibleRange& range, const Bounds& bounds, const Viewpoint& eye) {
    // A camera inside a cluster's box is seldom right against its triangles.
    double nearest = glm::max(bounds.distanceTo(eye.position), bounds.radius() / 25);
    double farthest = bounds.farthestFrom(eye.position);
    if (eye.projection == Projection::Orthographic) {
        const double middle = glm::dot(bounds.centre() - eye.position, eye.forward());
        const double reach = glm::dot(bounds.size() / 2.0, glm::abs(eye.forward()));
        nearest = glm::max(middle - reach, 0.0);
        farthest = middle + reach;
    }
    range = {glm::min(range.nearest, nearest), glm::max(range.farthest, farthest)};
}

/// The square views from which a panorama is gathered.
struct Faces {
    std::vector<glm::dmat3> bases;
    double reach = 1;  ///< The tangent of each one's half-angle.
    int side = 0;
};

/// A cube's six, or one for a tile that is narrow enough.
Faces facesOf(const FrameParams& params) {
    constexpr int stepsAlongEdge = 16;
    const Viewpoint& eye = params.viewpoint;
    Faces faces{{basisLookingAlong(eye.rayThrough(Vec2(0)).direction)}, 0};
    for (int step = 0; step < 4 * (stepsAlongEdge + 1); ++step) {
        const int along = step / 4;
        const Vec2 onEdge((2.0 * along / stepsAlongEdge) - 1, step % 2 == 0 ? -1 : 1);
        const Vec3 seen = eye.rayThrough(step % 4 < 2 ? onEdge : Vec2(onEdge.y, onEdge.x)).direction * faces.bases[0];
        faces.reach =
            glm::max(faces.reach, 1.02 * glm::max(std::abs(seen.x), std::abs(seen.y)) / glm::max(-seen.z, 1e-3));
    }
    if (faces.reach > 1.5) {
        faces = {};
        for (int face = 0; face < 6; ++face)
            faces.bases.push_back(basisLookingAlong(glm::dmat3(face < 3 ? 1 : -1)[face % 3]));
    }
    const Vec2 whole = Vec2(params.size.width, 2 * params.size.height) / eye.span;
    faces.side = static_cast<int>(std::ceil(faces.reach * glm::max(whole.x, whole.y) / pi));
    return faces;
}

std::vector<gpu::Draw> drawsOf(const PassContext& context, const GpuScene& scene, RasterView view, std::size_t face,
                               const std::optional<Peel>& peel, bool layers) {
    const gpu::BufferId commands = scene.addCulling(context.graph, fmt::format("camera draws {}", face), view);
    view.blended = peel.has_value();
    view.layers = layers;
    if (layers) return scene.draws(context.view, view, commands);
    if (peel) return scene.draws(context.view, view, commands, {peel->depthBefore, peel->layer, peel->stochastic});
    std::vector<gpu::Draw> draws;
    for (const bool edges : {false, true}) {
        view.edges = edges;
        if (edges && !context.params.wireframe) break;
        std::ranges::move(scene.draws(context.view, view, commands), std::back_inserter(draws));
        std::ranges::move(scene.terrain().draws(context.view, view, context.params.device), std::back_inserter(draws));
    }
    return draws;
}

/// Into its place in an atlas of three faces by two.
std::vector<gpu::Draw> drawsOfFace(const PassContext& context, const GpuScene& scene, const Faces& faces, int face,
                                   const std::optional<Peel>& peel, bool layers) {
    const FrameParams& params = context.params;
    const Viewpoint eye{.position = params.viewpoint.position,
                        .basis = faces.bases[face],
                        .fov = glm::degrees(2 * std::atan(faces.reach)),
                        .near = params.viewpoint.near};
    const auto side = static_cast<std::uint32_t>(faces.side);
    std::vector<gpu::Draw> draws =
        drawsOf(context, scene, rasterViewOf(params, eye, {faces.side, faces.side}, {0, 0}), face, peel, layers);
    for (gpu::Draw& draw : draws) draw.viewport = {{face % 3 * faces.side, face / 3 * faces.side}, {side, side}};
    return draws;
}

/// Null where the view needs the raster units.
const ComputeRaster* computeRasterFor(const FrameParams& params, const GpuScene& scene, bool peels, bool layers) {
    const bool needsUnits = params.viewpoint.projection == Projection::Equirect || layers || params.wireframe ||
                            (!peels && scene.terrain().placed());
    return needsUnits ? nullptr : scene.computeRaster();
}

GBuffer addDrawn(const PassContext& context, const GpuScene& scene, const std::optional<Peel>& peel, bool layers) {
    using namespace gpu;
    const FrameParams& params = context.params;
    Graph& graph = context.graph;
    const bool panorama = params.viewpoint.projection == Projection::Equirect;
    const Faces faces = panorama ? facesOf(params) : Faces{};
    const Size atlas = faces.bases.size() == 1 ? Size{faces.side, faces.side} : Size{3 * faces.side, 2 * faces.side};
    const ComputeRaster* compute = computeRasterFor(params, scene, peel.has_value(), layers);
    const char* prefix = peel ? "blended " : (layers ? "layer " : "");
    const auto image = [&](std::string_view name, Size size, VkFormat format, VkImageUsageFlags usage) {
        return graph.image(fmt::format("{}{}", prefix, name),
                           {.width = size.width, .height = size.height, .format = format, .usage = usage});
    };
    constexpr VkImageUsageFlags drawn = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_STORAGE_BIT;
    const GBuffer gbuffer{
        image("texels", params.size, gbufferFormat, drawn), image("instance ids", params.size, instanceIdFormat, drawn),
        image("distances", params.size, VK_FORMAT_R32_SFLOAT, VK_IMAGE_USAGE_STORAGE_BIT),
        image(peel && peel->layer % 2 == 1 ? "other depth" : "depth", panorama ? atlas : params.size,
              compute != nullptr ? VK_FORMAT_R32_SFLOAT : depthFormat,
              compute != nullptr ? VK_IMAGE_USAGE_STORAGE_BIT : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)};
    const std::vector cube{image("cube texels", panorama ? atlas : Size{1, 1}, gbufferFormat, drawn),
                           image("cube ids", panorama ? atlas : Size{1, 1}, instanceIdFormat, drawn)};

    RasterView view = rasterViewOf(params, params.viewpoint, params.size, context.jitter);
    std::vector<Draw> draws;
    if (!panorama && compute == nullptr) draws = drawsOf(context, scene, view, 0, peel, layers);
    std::array<glm::mat4, 6> faceBases{};
    for (int face = 0; face < std::ssize(faces.bases); ++face) {
        faceBases.at(face) = glm::mat3(faces.bases[face]);
        faceBases.at(face)[3].x = static_cast<float>(faces.reach);
        std::ranges::move(drawsOfFace(context, scene, faces, face, peel, layers), std::back_inserter(draws));
    }
    if (compute != nullptr) {
        const BufferId commands = scene.addCulling(graph, "camera draws 0", view);
        view.blended = peel.has_value();
        const OtherDepth before =
            peel ? OtherDepth{peel->depthBefore, peel->layer, peel->stochastic} : OtherDepth{graph.blank()};
        compute->addTexels(graph, scene.jobOf(context.view, view, commands, params.size, before), gbuffer.depth,
                           gbuffer.texels, gbuffer.instanceIds);
    } else {
        graph.raster({panorama ? cube : std::vector{gbuffer.texels, gbuffer.instanceIds}, gbuffer.depth, 0}, draws);
    }
    context.compute(shaders::resolve_comp,
                    {texels(0, gbuffer.depth), texels(1, cube[0]), texels(5, cube[1]), partialTarget(2, gbuffer.texels),
                     partialTarget(6, gbuffer.instanceIds), target(3, gbuffer.distances), uniforms(4, faceBases),
                     constant(shared::kGround, params.ground && !peel && !layers)},
                    context.pixels());
    if (!peel && !layers) scene.terrain().addLandCover(context, gbuffer.args(), gbuffer.texels);
    return gbuffer;
}

}  // namespace

Visible visibleIn(const FrameParams& params, const FlatScene& flatScene) {
    const Viewpoint& eye = params.wholeView.value_or(params.viewpoint);
    const bool allRound = eye.projection == Projection::Equirect;
    const Frustum frustum(rasterViewOf(params, eye, params.size, {0, 0}));
    Visible visible;
    for (std::size_t id = 0; id < flatScene.instances.size(); ++id) {
        const Instance& instance = flatScene.instances[id];
        if (instance.outlinesTerrain || !(allRound || frustum.touches(flatScene.instanceBounds[id]))) continue;
        for (const Cluster& cluster : instance.mesh->clusters) {
            const Bounds bounds = cluster.bounds.transformed(instance.transform);
            if (!allRound && !frustum.touches(bounds)) continue;
            widen(visible.range, bounds, eye);
            if (flatScene.surfaces[instance.surface].isBlended())
                visible.mostBlendedLayers += largest(-cluster.bounds.size()) == 0 ? 1 : cluster.levels[0].indexCount;
        }
    }
    return visible;
}

GBuffer addGBuffer(const PassContext& context, const GpuScene& scene, const std::optional<Peel>& peel) {
    return addDrawn(context, scene, peel, false);
}

gpu::Arg addLayerTexels(const PassContext& context, const GpuScene& scene) {
    const bool any = std::ranges::any_of(scene.flatScene().surfaces, &Surface::mapsLayers);
    return gpu::texels(shared::layerTexelsSlot, any ? addDrawn(context, scene, {}, true).texels
                                                    : context.graph.blank(gpu::ImageShape::Flat, gbufferFormat));
}

}  // namespace airlight
