#include "render/geometry/gbuffer_pass.h"

#include <cmath>

#include "shaders/resolve_comp.h"

namespace airlight {
namespace {

/// Depth is reversed: 1 at the near plane, and 0 at infinity or at an orthographic view's far plane.
RasterView rasterViewOf(const Setting& setting, const Viewpoint& eye, Size size, glm::dvec2 jitter) {
    const bool parallel = eye.projection == Projection::Orthographic;
    const glm::dvec2 half = eye.halfExtent();
    const glm::dvec2 shift =
        2.0 * (jitter / glm::dvec2(size.width, size.height) + glm::dvec2(eye.sideShift, -eye.shift));
    const glm::dvec4 w = parallel ? glm::dvec4(0, 0, 0, 1) : glm::dvec4(eye.forward(), 0);
    const glm::dvec4 z = parallel ? glm::dvec4(eye.basis[2], setting.farPlane()) / (setting.farPlane() - eye.near)
                                  : glm::dvec4(0, 0, 0, eye.near);
    const glm::dmat4 rows(glm::dvec4(eye.basis[0] / half.x, 0) - shift.x * w,
                          glm::dvec4(-eye.basis[1] / half.y, 0) - shift.y * w, z, w);
    const double error = setting.meshError() * 2 * half.y / size.height;
    return {eye.position, glm::transpose(rows), parallel ? error : 0, parallel ? 0 : error};
}

void widen(VisibleRange& range, const std::vector<Draw>& draws, const Viewpoint& eye) {
    for (const Draw& draw : draws) {
        const Bounds& bounds = draw.piece->bounds;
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
}

std::size_t mostLayersOf(const std::vector<Draw>& draws) {
    std::size_t layers = 0;
    for (const Draw& draw : draws) {
        const bool flat = largest(-draw.piece->cluster->bounds.size()) == 0;
        layers += flat ? 1 : draw.level->indexCount;
    }
    return layers;
}

/// The square views from which a panorama is gathered.
struct Faces {
    std::vector<glm::dmat3> bases;
    double reach = 1;  ///< The tangent of each one's half-angle.
    int side = 0;
};

/// A cube's six, or one for a tile that is narrow enough.
Faces facesOf(const Setting& setting) {
    constexpr int stepsAlongEdge = 16;
    const Viewpoint& eye = setting.viewpoint;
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
    const Vec2 whole = Vec2(setting.size.width, 2 * setting.size.height) / eye.span;
    faces.side = static_cast<int>(std::ceil(faces.reach * glm::max(whole.x, whole.y) / pi));
    return faces;
}

}  // namespace

void GbufferPass::allocate(gpu::Recorder& recorder, Size picture, std::optional<Size> cube, bool peeling) {
    constexpr VkImageUsageFlags drawn = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_STORAGE_BIT;
    const auto make = [&](gpu::Image& image, Size size, VkFormat format, VkImageUsageFlags usage) {
        recorder.ensure(image, {.width = size.width, .height = size.height, .format = format, .usage = usage});
    };
    make(gbuffer_, picture, gbufferFormat, drawn);
    make(cubeFaces_, cube.value_or(Size{1, 1}), gbufferFormat, drawn);
    make(depth_, cube.value_or(picture), gpu::depthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
    make(distances_, picture, VK_FORMAT_R32_SFLOAT, VK_IMAGE_USAGE_STORAGE_BIT);
    if (!peeling) return;
    recorder.ensure(depthBefore_, depth_.spec());
    std::swap(depth_, depthBefore_);
}

Visible GbufferPass::record(const Frame& frame, const Rasteriser& rasteriser, std::optional<Peel> peel) {
    using namespace gpu;
    const Setting& setting = frame.setting;
    Recorder& recorder = frame.recorder;
    const bool panorama = setting.viewpoint.projection == Projection::Equirect;
    const Faces faces = panorama ? facesOf(setting) : Faces{};
    const Size atlas = faces.bases.size() == 1 ? Size{faces.side, faces.side} : Size{3 * faces.side, 2 * faces.side};
    allocate(recorder, setting.size, panorama ? std::optional(atlas) : std::nullopt, peel.has_value());

    Visible visible;
    const auto drawView = [&](const Viewpoint& eye, Size size, glm::dvec2 jitter) {
        RasterView view = rasterViewOf(setting, eye, size, jitter);
        view.fullMeshes = setting.fullMeshes;
        view.blended = true;
        const std::vector<Draw> blended = setting.features.film != 0 ? rasteriser.select(view) : std::vector<Draw>();
        if (peel) return rasteriser.draw(frame, view, blended, {&depthBefore_, peel->layer, peel->stochastic});
        view.blended = false;
        const std::vector<Draw> draws = rasteriser.select(view);
        const auto drawAll = [&] {
            rasteriser.draw(frame, view, draws);
            rasteriser.terrain().draw(frame, view);
        };
        drawAll();
        view.edges = true;
        if (setting.wireframe) drawAll();
        widen(visible.range, draws, eye);
        widen(visible.range, blended, eye);
        visible.mostBlendedLayers = std::max(visible.mostBlendedLayers, mostLayersOf(blended));
    };
    std::array<glm::mat4, 6> faceBases{};
    recorder.beginRendering({.color = panorama ? &cubeFaces_ : &gbuffer_, .depth = &depth_, .clearDepth = 0});
    if (!panorama) drawView(setting.viewpoint, setting.size, frame.jitter);
    for (int face = 0; face < std::ssize(faces.bases); ++face) {
        faceBases.at(face) = glm::mat3(faces.bases[face]);
        faceBases.at(face)[3].x = static_cast<float>(faces.reach);
        recorder.setViewport(face % 3 * faces.side, face / 3 * faces.side, faces.side, faces.side);
        drawView({.position = setting.viewpoint.position,
                  .basis = faces.bases[face],
                  .fov = glm::degrees(2 * std::atan(faces.reach)),
                  .near = setting.viewpoint.near},
                 {faces.side, faces.side}, {0, 0});
    }
    recorder.endRendering();

    Features features = setting.features;
    features.ground = peel ? 0 : features.ground;
    recorder.dispatch(shaders::resolve_comp, features.constants(),
                      {frame.view, sampled(0, depth_, unfiltered), sampled(1, cubeFaces_, unfiltered),
                       target(2, gbuffer_), target(3, distances_), uniform(4, recorder.uploadUniforms(faceBases))},
                      frame.pixels());
    return visible;
}

}  // namespace airlight
