#include "atmosphere/host_view.h"

#include <algorithm>
#include <cstring>

#include "atmosphere/host_lights.h"
#include "core/limits.h"
#include "render/fog/medium_plan.h"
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

int beamInRole(const Setting& setting, SkyRole role) {
    const auto found = std::ranges::find(setting.beams, role, &Beam::role);
    return found == setting.beams.end() ? -1 : static_cast<int>(found - setting.beams.begin());
}

gpu::Binding bindingOf(int slot, const AirlightDepthImage& image, gpu::Sampling sampling) {
    return {slot,     VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
            {},       image.view,
            sampling, image.layout == VK_IMAGE_LAYOUT_UNDEFINED ? VK_IMAGE_LAYOUT_GENERAL : image.layout};
}

}  // namespace

ViewPlan::ViewPlan(Setting begun, const AirlightView& view, HostSpace space)
    : setting(std::move(begun)), hasCascades(view.cascadeCount > 0) {
    const auto [width, height] = view.area.extent;
    if (width == 0 || height == 0) reject("the view's area is empty");
    limits::require(std::max(width, height), limits::pictureSide, "pixels along a side");
    if (!(view.preExposure >= 0 && std::isfinite(view.preExposure))) reject("preExposure is {}", view.preExposure);
    space.origin = {view.origin[0], view.origin[1], view.origin[2]};
    if (!std::isfinite(glm::length(space.origin))) reject("origin holds a number that is not finite");
    const HostCamera camera(view, space);
    setting.size = {static_cast<int>(width), static_cast<int>(height)};
    setting.viewpoint = camera.eye;
    setting.bounds = setting.meshBounds = boundsOf(view, space, camera.eye.position);
    setting.ground = {setting.bounds.low.y, {.baseColor = setting.sky.groundAlbedo}};
    setting.firstPattern = static_cast<int>(view.sample % 1024);
    setting.features.hostShadows = 1;
    setting.features.fogOnly = view.fogOnly != VK_FALSE ? 1 : 0;
    // Surfaces may lie beyond the bounds, and need their haze there too.
    setting.leastReach = fogReach;
    lampMaps = addHostLamps(setting, view, space);
    shadows.cascades = hostCascadesOf(setting, view, space);
    planMedium(setting);
    if (!hasCascades) setting.features.airShafts = 0;
    data = {.axes = glm::dmat4(space.axes),
            .clipZ = camera.clipZ,
            .clipW = camera.clipW,
            .slicing = {space.metresPerUnit, 0, 0, 0},
            .offset = {view.area.offset.x, view.area.offset.y},
            .farDepth = static_cast<float>(camera.farDepth),
            .preExposure = view.preExposure == 0 ? 1 : view.preExposure,
            .bodies = {beamInRole(setting, SkyRole::Sun), beamInRole(setting, SkyRole::Moon)}};
}

void ViewPlan::requireImages(const AirlightImages& images) const {
    if (images.color == VK_NULL_HANDLE || images.depth.view == VK_NULL_HANDLE) reject("color and depth are needed");
    if (hasCascades && images.cascades.view == VK_NULL_HANDLE) reject("the view has cascades, but no image of them");
    if (setting.features.lampShadows != 0 && images.lampShadows.view == VK_NULL_HANDLE)
        reject("the view's lamps have shadow maps, but no image of them");
}

AirlightResources HostView::prepare(gpu::Recorder& recorder, gpu::Pipelines& pipelines, ViewPlan next,
                                    std::size_t slot) {
    using namespace gpu;
    plan = std::move(next);
    idleFrames = 0;
    const Frame frame(recorder, plan->setting, 0);
    overlay_.prepare(frame, plan->lampMaps);
    const shared::FroxelGridData& grid = overlay_.grid();
    plan->data.slicing = {plan->data.slicing.x / grid.scale, grid.nearGrowth, grid.farGrowth, grid.nearSlices};
    host_ = storage(hostSlot, recorder.upload(plan->data));
    const glm::ivec3 faces(grid.cells, grid.nearSlices + grid.farSlices + 1);
    recorder.ensure(fog_, {faces.x, faces.y, 2 * faces.z, ImageShape::Volume, VK_FORMAT_R16G16B16A16_SFLOAT});

    constexpr std::size_t lightBytes = sizeof(AirlightLight) + sizeof(glm::vec4);
    if (light_.size() == 0) light_ = Buffer(recorder.device, lightBytes);
    Copy& copy = copies_[slot];
    if (copy.buffer.size() == 0) copy.buffer = Buffer(recorder.device, lightBytes, Memory::Readback);
    frame.compute(shaders::host_light_comp, overlay_.bindings() + Bindings{host_, storage(0, light_.range())}, {});
    recorder.copy(light_.range(), copy.buffer.range());
    copy.pending = true;
    return {{light_.range().buffer, 0, lightBytes}, {pipelines.sampler({}), fog_.view(), VK_IMAGE_LAYOUT_GENERAL}};
}

void HostView::record(gpu::Recorder& recorder, const AirlightImages& images) {
    using namespace gpu;
    const Frame frame(recorder, plan->setting, 0);
    const auto [width, height] = plan->setting.size;
    recorder.ensure(distances_, {.width = width, .height = height, .format = VK_FORMAT_R32_SFLOAT});
    recorder.ensure(surfaces_, {width, height});
    frame.compute(shaders::take_picture_comp,
                  {host_, bindingOf(0, {images.color}, unfiltered), bindingOf(1, images.depth, unfiltered),
                   target(2, distances_), target(3, surfaces_)},
                  frame.pixels());

    Overlay::Shadows& shadows = plan->shadows;
    const auto comparing = [](VkBool32 reversed) {
        return Sampling{.compare = true, .reversed = reversed != VK_FALSE};
    };
    if (plan->hasCascades)
        shadows.ofBeams = bindingOf(shared::shadowMapSlot, images.cascades, comparing(images.cascadesReversed));
    if (plan->setting.features.lampShadows != 0)
        shadows.ofLamps = bindingOf(shared::lampShadowsSlot, images.lampShadows, comparing(images.lampShadowsReversed));
    overlay_.compose(frame, shadows, distances_, surfaces_);

    frame.compute(shaders::give_picture_comp,
                  {host_,
                   sampled(0, overlay_.fog().radiance(), unfiltered),
                   sampled(1, surfaces_, unfiltered),
                   {2, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, {}, images.color}},
                  frame.pixels());
    frame.compute(shaders::host_fog_comp,
                  overlay_.bindings() + overlay_.fog().bindings() + Bindings{host_, target(0, fog_)},
                  {fog_.spec().width, fog_.spec().height, fog_.spec().depth / 2});
    plan.reset();
}

void HostView::collect(std::size_t slot) {
    plan.reset();
    ++idleFrames;
    if (Copy& copy = copies_[slot]; std::exchange(copy.pending, false))
        std::memcpy(&light.emplace(), copy.buffer.data(), sizeof(AirlightLight));
}

}  // namespace airlight
