#include "render/sky/sky_pass.h"

#include "render/sky/air_bands.h"
#include "shaders/aerial_comp.h"
#include "shaders/air_depth_comp.h"
#include "shaders/multiple_scattering_comp.h"
#include "shaders/sky_light_comp.h"
#include "shaders/sky_reflection_comp.h"
#include "shaders/sky_view_comp.h"
#include "shaders/surround_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

constexpr Sampling panoramic{.wrapU = VK_SAMPLER_ADDRESS_MODE_REPEAT};

}  // namespace

void SkyPass::allocate(Recorder& recorder) {
    if (airDepth_.exists()) return;
    const auto make = [&](Image& image, glm::ivec2 size, int depth = 1, ImageShape shape = ImageShape::Flat) {
        recorder.ensure(image, {size.x, size.y, depth, shape});
    };
    make(airDepth_, airDepthSize);
    for (Scattered* tables : {&scattered_, &spareScattered_}) {
        make(tables->inAir, multipleScatteringSize, multipleScatteringLayers, ImageShape::Array);
        make(tables->onPlanet, {multipleScatteringSize.x, 1});
    }
    make(skyView_, skyViewSize, skyTransmittanceLayer + 1, ImageShape::Array);
    make(aerialLight_, aerialSize, aerialSlices, ImageShape::Volume);
    make(aerialDepth_, aerialSize, aerialSlices, ImageShape::Volume);
    make(surround_, surroundSize, 2, ImageShape::Array);
    make(reflection_, surroundSize, reflectionLevels, ImageShape::Volume);
    skyLight_ = Buffer(recorder.device, sizeof(SkyLightData));
}

void SkyPass::record(const Frame& frame) {
    const Setting& setting = frame.setting;
    const Features& features = setting.features;
    const AirData data = airDataOf(setting);
    air_ = frame.recorder.uploadUniforms(data);
    allocate(frame.recorder);
    if (frame.sample > 0) return;
    frame.recorder.label("sky");
    if (uploaded_.changedTo(setting.panorama)) uploadPanorama(frame.recorder, setting.panorama.get());

    if (features.air != 0) {
        if (airInputs_.changedTo({setting.sky, features.indirect, features.draft})) recordAirTables(frame);
        std::vector<float> elevations(features.bodyCount);
        for (int i = 0; i < features.bodyCount; ++i) elevations[i] = static_cast<float>(setting.beams[i].toLight.y);
        if (skyViewInputs_.changedTo({setting.sky, features.indirect, features.draft, data.eyeAltitude, elevations})) {
            frame.compute(shaders::sky_view_comp, scattering() + Bindings{target(0, skyView_)},
                          {skyViewSize.x, skyViewSize.y, std::max(features.bodyCount, 1)});
        }
        frame.compute(shaders::aerial_comp, scattering() + Bindings{target(0, aerialLight_), target(1, aerialDepth_)},
                      {aerialSize.x >> features.draft, aerialSize.y >> features.draft});
    }
    if (skyLightInputs_.changedTo(
            {setting.sky, features.indirect, features.draft, data.sceneAltitude, data.lowHazeTop, setting.beams})) {
        // The first of these reads only the tables that the aerial one has waited for.
        if (features.air != 0) frame.recorder.overlapNext();
        recordSkyLight(frame);
    }
}

void SkyPass::uploadPanorama(Recorder& recorder, const Panorama* panorama) {
    skyLightInputs_ = {};
    if (panorama == nullptr) {
        recorder.ensure(panorama_, {});
    } else {
        recorder.fill(panorama_, mipmapped(panorama->size.width, panorama->size.height, VK_FORMAT_R16G16B16A16_SFLOAT),
                      panorama->texels);
    }
}

void SkyPass::recordAirTables(const Frame& frame) {
    frame.compute(shaders::air_depth_comp, {uniform(airSlot, air_), target(0, airDepth_)}, threadsFor(airDepth_));
    const int rounds = frame.setting.features.indirect == 0 ? 0 : (frame.setting.features.draft != 0 ? 1 : 3);
    for (int round = 0; round < rounds; ++round) {
        frame.compute(shaders::multiple_scattering_comp,
                      scattering() + Bindings{target(0, spareScattered_.inAir), target(1, spareScattered_.onPlanet),
                                              storage(2, frame.recorder.upload(round))},
                      threadsFor(scattered_.inAir));
        std::swap(scattered_, spareScattered_);
    }
}

void SkyPass::recordSkyLight(const Frame& frame) {
    frame.compute(shaders::surround_comp, scattering() + Bindings{target(0, surround_)},
                  {surroundSize.x, surroundSize.y, 2});
    frame.compute(shaders::sky_light_comp, {sampled(0, surround_, unfiltered), storage(1, skyLight_.range())}, {});
    frame.compute(shaders::sky_reflection_comp, {sampled(0, surround_, panoramic), target(1, reflection_)},
                  {surroundSize.x, surroundSize.y, reflectionLevels});
}

Bindings SkyPass::air() const { return {uniform(airSlot, air_), sampled(airDepthSlot, airDepth_)}; }

Bindings SkyPass::scattering() const {
    return air() +
           Bindings{sampled(multipleScatteringSlot, scattered_.inAir),
                    sampled(planetIrradianceSlot, scattered_.onPlanet),
                    sampled(panoramaSlot, panorama_, {.wrapU = VK_SAMPLER_ADDRESS_MODE_REPEAT, .mipmaps = true})};
}

Bindings SkyPass::bindings() const {
    return scattering() + Bindings{sampled(skyViewSlot, skyView_), sampled(aerialLightSlot, aerialLight_),
                                   sampled(aerialDepthSlot, aerialDepth_), uniform(skyLightSlot, skyLight_.range()),
                                   sampled(skyReflectionSlot, reflection_, panoramic)};
}

}  // namespace airlight
