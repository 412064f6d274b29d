#include "render/geometry/gbuffer_pass.h"

#include <cmath>

#include "shaders/resolve_comp.h"

namespace airlight {
namespace {

/// Depth is reversed: 1 at the near plane, and 0 at infinity or at an orthographic view's far plane.
RasterView rasterViewOf(const Setting& setting, const Viewpoint& eye, Size size, glm::dvec2 jitter) {
    const bool parallel = eye.projection == Projection::Orthographic;
    const glm::dvec2 half = eye.halfExtent();
    const glm::dvec2 shift = 2.0 * (jitter / glm::dvec2(size.width, size.height) - glm::dvec2(0, eye.shift));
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

glm::dmat3 cubeFaceBasis(int face) { return basisLookingAlong(glm::dmat3(face < 3 ? 1 : -1)[face % 3]); }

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
    const int faceSide = static_cast<int>(std::ceil(std::max(setting.size.width, 2 * setting.size.height) / pi));
    allocate(recorder, setting.size, panorama ? std::optional(Size{3 * faceSide, 2 * faceSide}) : std::nullopt,
             peel.has_value());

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
    for (int face = 0; panorama && face < 6; ++face) {
        faceBases.at(face) = glm::mat3(cubeFaceBasis(face));
        recorder.setViewport(face % 3 * faceSide, face / 3 * faceSide, faceSide, faceSide);
        drawView({.position = setting.viewpoint.position,
                  .basis = cubeFaceBasis(face),
                  .fov = 90,
                  .near = setting.viewpoint.near},
                 {faceSide, faceSide}, {0, 0});
    }
    recorder.endRendering();

    Features features = setting.features;
    features.ground = peel ? 0 : features.ground;
    recorder.dispatch(shaders::resolve_comp, features.constants(),
                      {frame.view, sampled(0, depth_, unfiltered), sampled(1, cubeFaces_, unfiltered),
                       target(2, gbuffer_), target(3, distances_), uniform(4, recorder.upload(faceBases))},
                      frame.pixels());
    return visible;
}

}  // namespace airlight
