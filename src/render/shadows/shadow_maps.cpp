#include "render/shadows/shadow_maps.h"

namespace airlight {

ShadowMaps::ShadowMaps(const PassContext& context, const Casters& casters, const std::string& name, int side,
                       int layers, bool withTerrain)
    : context_(context),
      casters_(casters),
      withTerrain_(withTerrain),
      compute_(withTerrain ? nullptr : casters.scene.computeRaster()) {
    using namespace gpu;
    Graph& graph = context.graph;
    if (layers == 0) {
        depths_ = graph.blank(ImageShape::Array);
        tints_ = graph.blank(ImageShape::Array);
        return;
    }
    depths_ = graph.image(name + " depths", compute_ != nullptr
                                                ? ComputeRaster::shadowMapsSpec(side, layers)
                                                : ImageSpec{side, side, layers, ImageShape::Array, depthFormat,
                                                            VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT});
    const int half = std::max(side / 2, 1);
    tints_ = casters.tints ? graph.image(name + " tints", {half, half, layers, ImageShape::Array,
                                                           casters.absorbs ? opticalDepthFormat : tintFormat,
                                                           VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT})
                           : graph.blank(ImageShape::Array);
}

void ShadowMaps::add(RasterView view, int layer) const {
    gpu::Graph& graph = context_.graph;
    const GpuScene& scene = casters_.scene;
    const Frustum frustum(view);
    const gpu::Version key =
        gpu::versionOf(view.origin, view.clipFromRelative, view.allowedError, view.allowedErrorPerMetre, withTerrain_,
                       casters_.tints, casters_.absorbs,
                       casters_.world.lastShadowChange([&](const Bounds& bounds) { return frustum.touches(bounds); }));
    std::vector<gpu::ResourceId> outputs{depths_.at(layer)};
    if (casters_.tints) outputs.push_back(tints_.at(layer));
    graph.cached(outputs, key, [&] {
        const gpu::BufferId commands = scene.addCulling(graph, "shadow draws", view);
        if (compute_ != nullptr) {
            const Size size{depths_.spec().width, depths_.spec().height};
            compute_->addShadowMap(graph, scene.jobOf(context_.steadyView, view, commands, size, {graph.blank()}),
                                   depths_.at(layer));
        } else {
            std::vector<gpu::Draw> draws = scene.draws(context_.steadyView, view, commands);
            if (withTerrain_) {
                std::ranges::move(scene.terrain().draws(context_.steadyView, view, context_.params.device),
                                  std::back_inserter(draws));
            }
            graph.raster({.depth = depths_.at(layer)}, draws);
        }
        if (!casters_.tints) return;
        view.blended = true;
        view.opticalDepths = casters_.absorbs;
        graph.raster({.colors = {tints_.at(layer)}},
                     scene.draws(context_.steadyView, view, commands, {depths_, layer}));
    });
}

}  // namespace airlight
