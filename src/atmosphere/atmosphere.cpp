#include <airlight/atmosphere.h>

#include <algorithm>

#include "atmosphere/host_frames.h"
#include "core/limits.h"
#include "optics/cloud_tracker.h"
#include "render/sky/direct_light.h"

struct AirlightAtmosphere {
    std::optional<airlight::HostFrames> frames;
    std::string error;
};

namespace airlight {
namespace {

AirlightStatus statusOf(AirlightAtmosphere& atmosphere, const Result<void>& result) {
    atmosphere.error = result ? "" : describe(result.error());
    if (result) return AIRLIGHT_OK;
    if (result.error().code == ErrorCode::Device) return AIRLIGHT_DEVICE_ERROR;
    return result.error().code == ErrorCode::Internal ? AIRLIGHT_INTERNAL_ERROR : AIRLIGHT_BAD_INPUT;
}

void requirePointers(std::initializer_list<const void*> pointers) {
    if (std::ranges::count(pointers, nullptr) > 0) reject("an argument is null");
}

AirlightStatus guarded(AirlightAtmosphere* atmosphere, std::initializer_list<const void*> needed,
                       const std::function<void(HostFrames&)>& work) {
    if (atmosphere == nullptr || !atmosphere->frames) return AIRLIGHT_BAD_INPUT;
    return statusOf(*atmosphere, capture([&] {
        requirePointers(needed);
        work(*atmosphere->frames);
    }));
}

std::shared_ptr<const DensityGrid> gridOf(const std::uint32_t* size, const float* densities) {
    if (densities == nullptr) return nullptr;
    requirePointers({size});
    for (const std::uint32_t side : std::span(size, 3)) {
        if (side == 0) reject("the volume has no voxels");
        limits::require(side, limits::deviceVolumeSide, "voxels along a side");
    }
    DensityGrid grid{.size = {size[0], size[1], size[2]}};
    limits::require(voxelCount(grid.size), limits::deviceVoxels, "voxels");
    grid.values.assign(densities, densities + voxelCount(grid.size));
    checkAndMeasure(grid);
    return std::make_shared<DensityGrid>(std::move(grid));
}

}  // namespace
}  // namespace airlight

using airlight::HostFrames;

AirlightRequirements airlightRequirements() {
    return {.apiVersion = VK_API_VERSION_1_3,
            .features = {.shaderStorageImageWriteWithoutFormat = VK_TRUE},
            .colorUsage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT,
            .depthUsage = VK_IMAGE_USAGE_SAMPLED_BIT,
            .shadowUsage = VK_IMAGE_USAGE_SAMPLED_BIT,
            .colorLayout = VK_IMAGE_LAYOUT_GENERAL};
}

AirlightStatus airlightCreate(const AirlightHost* host, AirlightAtmosphere** atmosphere) {
    if (atmosphere == nullptr) return AIRLIGHT_BAD_INPUT;
    *atmosphere = new (std::nothrow) AirlightAtmosphere;
    if (*atmosphere == nullptr) return AIRLIGHT_INTERNAL_ERROR;
    return airlight::statusOf(**atmosphere, airlight::capture([&] {
        airlight::requirePointers({host});
        (*atmosphere)->frames.emplace(*host);
    }));
}

void airlightDestroy(AirlightAtmosphere* atmosphere) { delete atmosphere; }

const char* airlightError(const AirlightAtmosphere* atmosphere) {
    return atmosphere == nullptr ? "there is no atmosphere" : atmosphere->error.c_str();
}

AirlightStatus airlightSet(AirlightAtmosphere* atmosphere, const char* key, const char* value) {
    return airlight::guarded(atmosphere, {key, value}, [&](HostFrames& frames) {
        frames.keys.set(key, [&](const airlight::Field& field) { return parseValue(field, value); });
    });
}

AirlightStatus airlightSetNumbers(AirlightAtmosphere* atmosphere, const char* key, const double* numbers,
                                  uint32_t count) {
    using namespace airlight;
    return guarded(atmosphere, {key, numbers}, [&](HostFrames& frames) {
        frames.keys.set(
            key, [&](const Field&) { return count == 1 ? Value(*numbers) : Value(Numbers(numbers, numbers + count)); });
    });
}

AirlightStatus airlightRemove(AirlightAtmosphere* atmosphere, const char* table) {
    return airlight::guarded(atmosphere, {table}, [&](HostFrames& frames) { frames.keys.remove(table); });
}

AirlightStatus airlightSetVolume(AirlightAtmosphere* atmosphere, uint32_t fog, const uint32_t size[3],
                                 const float* densities) {
    return airlight::guarded(
        atmosphere, {}, [&](HostFrames& frames) { frames.keys.setVolume(fog, airlight::gridOf(size, densities)); });
}

AirlightStatus airlightAimSun(AirlightAtmosphere* atmosphere, const float toSun[3]) {
    using namespace airlight;
    return guarded(atmosphere, {toSun}, [&](HostFrames& frames) {
        if (!std::isnormal(glm::length(vectorAt(toSun)))) reject("toSun is no direction");
        const Bearing bearing = bearingOf(frames.space.axes * vectorAt(toSun));
        frames.keys.set("sun.azimuth", [&](const Field&) { return bearing.azimuth; });
        frames.keys.set("sun.elevation", [&](const Field&) { return bearing.elevation; });
    });
}

AirlightStatus airlightGetSun(AirlightAtmosphere* atmosphere, const float position[3], float toSun[3], float lux[3]) {
    using namespace airlight;
    return guarded(atmosphere, {position, toSun, lux}, [&](HostFrames& frames) {
        const Scene& scene = frames.keys.scene();
        const DirectionalLight sun = beamOf(*scene.sun, 0);
        const Vec3 point = frames.space.pointOf(vectorAt(position));
        const Vec3 passing =
            airTransmittance(scene.sky, point.y, anglesOf(*scene.sun).elevation) *
            cloudTransmittance(placeClouds(scene.clouds, scene.sky, frames.seconds()), {point, sun.toLight});
        for (int i = 0; i < 3; ++i) {
            toSun[i] = static_cast<float>((sun.toLight * frames.space.axes)[i]);
            lux[i] = static_cast<float>(sun.illuminance[i] * passing[i]);
        }
    });
}

AirlightStatus airlightBeginFrame(AirlightAtmosphere* atmosphere, double seconds) {
    return airlight::guarded(atmosphere, {}, [&](HostFrames& frames) { frames.begin(seconds); });
}

AirlightStatus airlightPrepareView(AirlightAtmosphere* atmosphere, VkCommandBuffer commands, const AirlightView* view,
                                   AirlightResources* resources) {
    return airlight::guarded(atmosphere, {view}, [&](HostFrames& frames) {
        const AirlightResources made = frames.prepare(commands, *view);
        if (resources != nullptr) *resources = made;
    });
}

AirlightStatus airlightRecordView(AirlightAtmosphere* atmosphere, VkCommandBuffer commands, uint32_t view,
                                  const AirlightImages* images) {
    return airlight::guarded(atmosphere, {images}, [&](HostFrames& frames) { frames.record(commands, view, *images); });
}

AirlightStatus airlightGetLight(AirlightAtmosphere* atmosphere, uint32_t view, AirlightLight* light) {
    std::optional<AirlightLight> known;
    const AirlightStatus status =
        airlight::guarded(atmosphere, {light}, [&](HostFrames& frames) { known = frames.lightOf(view); });
    if (known) *light = *known;
    if (status != AIRLIGHT_OK || known) return status;
    atmosphere->error = "no frame of this view has finished yet";
    return AIRLIGHT_NOT_READY;
}
