#include "render/scene_fog.h"

#include "core/failure.h"
#include "render/fog/medium_plan.h"
#include "render/overlay/overlay.h"
#include "render/readback.h"

namespace airlight {
namespace {

void fitLens(Viewpoint& eye, Size size, Pinhole lens) {
    eye.projection = Projection::Perspective;
    eye.fov = glm::degrees(2 * std::atan(size.height / (2 * lens.fy)));
    eye.aspect = size.width / lens.fx / (size.height / lens.fy);
    eye.sideShift = 0.5 - ((lens.cx + 0.5) / size.width);
    eye.shift = ((lens.cy + 0.5) / size.height) - 0.5;
}

/// Also fits the setting's bounds to what the picture shows nearby, so that the fog's light is finest there.
std::vector<float> distancesOf(Setting& setting, Pinhole lens, std::span<const float> depths) {
    constexpr double nearby = 300;
    const Viewpoint& eye = setting.viewpoint;
    std::vector<float> distances(depths.size());
    setting.bounds = {};
    for (std::size_t i = 0; i < depths.size(); ++i) {
        const auto [y, x] = std::div(static_cast<int>(i), setting.size.width);
        const Vec3 ray((x - lens.cx) / lens.fx, (lens.cy - y) / lens.fy, -1);
        distances[i] = static_cast<float>(glm::min(depths[i] * glm::length(ray), double{shared::skyDistance}));
        if (depths[i] < nearby) setting.bounds.add(eye.position + eye.basis * ray * double{depths[i]});
    }
    return distances;
}

}  // namespace

struct SceneFog::State {
    Assets assets;
    gpu::Host host;
    Overlay overlay{};
    gpu::Image distances{}, black{};
};

SceneFog::SceneFog(const Assets& assets, const DeviceOptions& device) : state_(new State{assets, gpu::Host(device)}) {}
SceneFog::~SceneFog() = default;

FogLayers SceneFog::over(const Scene& scene, Size size, Pinhole lens, std::span<const float> depths) {
    Scene moment = unwrap(momentOf(scene, state_->assets));
    if (moment.render.quality == Quality::Reference) reject("fog on a photograph cannot be path traced");
    moment.render.size = size;
    AssetLibrary& library = libraryOf(state_->assets);
    Setting setting = settingOf(moment, buildStage(moment, library), library, false);
    setting.size = size;
    fitLens(setting.viewpoint, size, lens);
    const std::vector<float> distances = distancesOf(setting, lens, depths);
    setting.meshBounds = {};
    setting.features = {.layers = 1, .indirect = moment.render.indirect ? 1 : 0, .fogOnly = 1};
    planMedium(setting);
    setting.features.airShafts = 0;

    // Without shadows or edges to smooth, a few samples settle the fog.
    const int samples = moment.render.samples.value_or(setting.quality == Quality::Final ? 6 : 1);
    try {
        for (int sample = 0; sample < samples; ++sample) {
            state_->host.run([&](gpu::Recorder& recorder) {
                const gpu::ImageSpec spec{.width = size.width, .height = size.height, .format = VK_FORMAT_R32_SFLOAT};
                if (sample == 0) recorder.fill(state_->distances, spec, distances);
                recorder.ensure(state_->black, spec);
                const Frame frame(recorder, setting, sample);
                state_->overlay.prepare(frame, {});
                state_->overlay.compose(frame, {}, state_->distances, state_->black);
            });
        }
    } catch (...) {
        // The passes remember work as done that never ran.
        state_->overlay = {};
        throw;
    }
    Picture picture{.size = size};
    readVeil(state_->host, state_->overlay.fog(), picture);
    return {std::move(picture.transmittance), std::move(picture.inscatter)};
}

}  // namespace airlight
