#include "atmosphere/host_view.h"

#include <algorithm>
#include <cstring>

#include "atmosphere/host_lights.h"
#include "core/limits.h"
#include "render/fog/medium_params.h"
#include "shaders/give_picture_comp.h"
#include "shaders/host_fog_comp.h"
#include "shaders/host_light_comp.h"
#include "shaders/take_picture_comp.h"

namespace airlight {
namespace {

constexpr int hostSlot = 8;

Bounds boundsOf(const AirlightView& view, const HostSpace& space, Vec3 eye) {
    constexpr double usualReach = 100;
    if (vectorAt(view.boundsLow) == vectorAt(view.boundsHigh)) {
        return {{eye.x - usualReach, glm::min(eye.y, 0.0), eye.z - usualReach},
                {eye.x + usualReach, glm::max(eye.y, 0.0) + (usualReach / 4), eye.z + usualReach}};
    }
    Bounds bounds;
    bounds.add(space.pointOf(vectorAt(view.boundsLow)));
    bounds.add(space.pointOf(vectorAt(view.boundsHigh)));
    if (!(bounds.radius() < limits::distance)) reject("the view's bounds are not finite");
    return bounds;
}

int beamInRole(const FrameParams& params, SkyRole role) {
    const auto found = std::ranges::find(params.beams, role, &DirectionalLight::role);
    return found == params.beams.end() ? -1 : static_cast<int>(found - params.beams.begin());
}

gpu::Binding bindingOf(int slot, const AirlightDepthImage& image) {
    return {slot,
            VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
            {},
            image.view,
            gpu::unfiltered,
            image.layout == VK_IMAGE_LAYOUT_UNDEFINED ? VK_IMAGE_LAYOUT_GENERAL : image.layout};
}

}  // namespace

ViewPlan::ViewPlan(FrameParams begun, const AirlightView& view, HostSpace space)
    : params(std::move(begun)), hasCascades(view.cascadeCount > 0) {
    const auto [width, height] = view.area.extent;
    if (width == 0 || height == 0) reject("the view's area is empty");
    limits::require(std::max(width, height), limits::pictureSide, "pixels along a side");
    if (!(view.preExposure >= 0 && std::isfinite(view.preExposure))) reject("preExposure is {}", view.preExposure);
    space.origin = {view.origin[0], view.origin[1], view.origin[2]};
    if (!std::isfinite(glm::length(space.origin))) reject("origin holds a number that is not finite");
    const HostCamera camera(view, space);
    params.size = {static_cast<int>(width), static_cast<int>(height)};
    params.quality = qualityOf({.size = params.size, .quality = params.quality.level}, DeviceClass::Gpu, params.size);
    params.viewpoint = camera.eye;
    params.bounds = params.meshBounds = boundsOf(view, space, camera.eye.position);
    params.ground = {params.bounds.low.y, {.baseColor = params.sky.groundAlbedo}};
    params.firstPattern = static_cast<int>(view.sample % 1024);
    params.hostShadows = true;
    params.usesCache = view.ambient != nullptr;
    params.mirrorsSky = view.skyCube != nullptr;
    params.fogOnly = view.fogOnly != VK_FALSE;
    // Surfaces may lie beyond the bounds, and need their haze there too.
    params.leastReach = fogReach;
    lampMaps = addHostLamps(params, view, space);
    shadows.cascades = hostCascadesOf(params, view, space);
    settleMedium(params);
    if (!hasCascades && params.clouds.empty()) params.airShafts = false;
    data = {.axes = glm::dmat4(space.axes),
            .clipZ = camera.clipZ,
            .clipW = camera.clipW,
            .slicing = {space.metresPerUnit, 0, 0, 0},
            .offset = {view.area.offset.x, view.area.offset.y},
            .farDepth = static_cast<float>(camera.farDepth),
            .preExposure = view.preExposure == 0 ? 1 : view.preExposure,
            .bodies = {beamInRole(params, SkyRole::Sun), beamInRole(params, SkyRole::Moon)},
            .cloudsApart = view.cloudShadows != nullptr ? 1 : 0};
    if (view.ambient != nullptr) probes.emplace(*view.ambient, space, camera.eye.position, data);
    skyMaps = HostSkyMaps(view, space, params);
}

void ViewPlan::requireImages(const AirlightImages& images) const {
    if (images.color == VK_NULL_HANDLE || images.depth.view == VK_NULL_HANDLE) reject("color and depth are needed");
    if (hasCascades && images.cascades.view == VK_NULL_HANDLE) reject("the view has cascades, but no image of them");
    if (lampMaps.anyShadows() && images.lampShadows.view == VK_NULL_HANDLE)
        reject("the view's lamps have shadow maps, but no image of them");
}

AirlightResources HostView::prepare(gpu::Recorder& recorder, gpu::Pipelines& pipelines, ViewPlan next,
                                    std::size_t slot) {
    using namespace gpu;
    plan = std::move(next);
    idleFrames = 0;
    const PassContext context(graph_, plan->params, 0);
    const FogMedium medium = addOverlayMedium(context, plan->lampMaps);
    const shared::FroxelGridData& grid = medium.grid;
    plan->data.slicing = {plan->data.slicing.x / grid.scale, grid.nearGrowth, grid.farGrowth, grid.nearSlices};
    const glm::ivec3 faces(grid.cells, grid.nearSlices + grid.farSlices + 1);
    fog_ = graph_.image("host fog", {faces.x, faces.y, 2 * faces.z, ImageShape::Volume, VK_FORMAT_R16G16B16A16_SFLOAT});
    graph_.require(fog_);

    constexpr std::size_t lightBytes = sizeof(AirlightLight) + sizeof(glm::vec4);
    const BufferId hostLight = graph_.buffer("host light", lightBytes);
    Copy& copy = copies_[slot];
    if (!copy.buffer) copy.buffer = graph_.buffer("", lightBytes, Memory::Readback);
    const Args inputs = medium.args + Args{data(hostSlot, plan->data)};
    context.compute(shaders::host_light_comp, inputs + Args{storage(0, hostLight)}, {});
    plan->skyMaps.addPasses(context, inputs);
    graph_.copy(hostLight, copy.buffer, {0, 0, lightBytes});
    graph_.require(hostLight);
    graph_.require(copy.buffer);
    graph_.execute(recorder);
    copy.pending = true;
    return {{hostLight.range().buffer, 0, lightBytes},
            {pipelines.sampler({}), fog_.resource->image.view(), VK_IMAGE_LAYOUT_GENERAL}};
}

void HostView::record(gpu::Recorder& recorder, const AirlightImages& images) {
    using namespace gpu;
    const PassContext context(graph_, plan->params, 0);
    const auto [width, height] = plan->params.size;
    const ImageId distances =
        graph_.image("distances", {.width = width, .height = height, .format = VK_FORMAT_R32_SFLOAT});
    const ImageId surfaces = graph_.image("surfaces", {width, height});
    const Arg host = data(hostSlot, plan->data);
    context.compute(shaders::take_picture_comp,
                    {host, foreign(bindingOf(0, {images.color})), foreign(bindingOf(1, images.depth)),
                     target(2, distances), target(3, surfaces)},
                    context.pixels());

    OverlayShadows& shadows = plan->shadows;
    shadows.cascadesReversed = images.cascadesReversed != VK_FALSE;
    shadows.lampsReversed = images.lampShadowsReversed != VK_FALSE;
    if (plan->hasCascades) shadows.ofBeams = bindingOf(shared::shadowMapSlot, images.cascades);
    if (plan->lampMaps.anyShadows()) shadows.ofLamps = bindingOf(shared::lampShadowsSlot, images.lampShadows);
    const FogMedium medium = addOverlayMedium(context, plan->lampMaps);
    const Overlay overlay = addOverlay(context, medium, shadows, distances, surfaces,
                                       plan->probes ? std::optional(plan->probes->addTo(graph_, host)) : std::nullopt);

    context.compute(shaders::give_picture_comp,
                    {host, texels(0, overlay.composed.radiance), texels(1, surfaces),
                     foreign({2, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, {}, images.color})},
                    context.pixels());
    context.compute(shaders::host_fog_comp, medium.args + overlay.froxels.args + Args{host, target(0, fog_)},
                    {fog_.spec().width, fog_.spec().height, fog_.spec().depth / 2});
    graph_.require(fog_);
    graph_.execute(recorder);
    graph_.releaseUnused(recorder);
    plan.reset();
}

void HostView::collect(std::size_t slot) {
    plan.reset();
    ++idleFrames;
    if (Copy& copy = copies_[slot]; std::exchange(copy.pending, false))
        std::memcpy(&light.emplace(), copy.buffer.mapped<std::byte>().data(), sizeof(AirlightLight));
}

}  // namespace airlight
