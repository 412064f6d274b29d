#include "render/scene_fog.h"

#include "assets/moment.h"
#include "core/failure.h"
#include "render/fog/medium_params.h"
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

/// Also fits the frame's bounds to what the picture shows nearby, so that the fog's light is finest there.
std::vector<float> distancesOf(FrameParams& params, Pinhole lens, std::span<const float> depths) {
    constexpr double nearby = 300;
    const Viewpoint& eye = params.viewpoint;
    std::vector<float> distances(depths.size());
    params.bounds = {};
    for (std::size_t i = 0; i < depths.size(); ++i) {
        const auto [y, x] = std::div(static_cast<int>(i), params.size.width);
        const Vec3 ray((x - lens.cx) / lens.fx, (lens.cy - y) / lens.fy, -1);
        distances[i] = static_cast<float>(glm::min(depths[i] * glm::length(ray), double{shared::skyDistance}));
        if (depths[i] < nearby) params.bounds.add(eye.position + eye.basis * ray * double{depths[i]});
    }
    return distances;
}

}  // namespace

struct SceneFog::State {
    Assets assets;
    gpu::Host host;
    gpu::Graph graph{};
};

SceneFog::SceneFog(const Assets& assets, const DeviceOptions& device) : state_(new State{assets, gpu::Host(device)}) {}
SceneFog::~SceneFog() = default;

FogLayers SceneFog::over(const Scene& scene, Size size, Pinhole lens, std::span<const float> depths) {
    Scene moment = unwrap(momentOf(scene, state_->assets));
    if (moment.render.quality == Quality::Reference) reject("fog on a photograph cannot be path traced");
    moment.render.size = size;
    World world;
    world.update(moment, libraryOf(state_->assets));
    FrameParams params = frameParamsOf(moment, world, DeviceClass::Gpu);
    params.size = size;
    params.device = state_->host.device().isCpu() ? DeviceClass::Cpu : DeviceClass::Gpu;
    params.quality = qualityOf(moment.render, DeviceClass::Gpu, size);
    fitLens(params.viewpoint, size, lens);
    const auto distances = gpu::blobOf(distancesOf(params, lens, depths));
    params.meshBounds = {};
    params.layers = params.fogOnly = true;
    params.indirect = moment.render.indirect;
    params.classic = false;
    settleMedium(params);
    params.airShafts = false;

    gpu::Graph& graph = state_->graph;
    Composed composed;
    try {
        for (int sample = 0; sample < moment.render.samples.value_or(params.quality.fogOnlySamples); ++sample) {
            const gpu::ImageSpec spec{.width = size.width, .height = size.height, .format = VK_FORMAT_R32_SFLOAT};
            const gpu::ImageId seen = graph.image("distances", spec);
            graph.upload(seen, distances);
            const PassContext context(graph, params, sample);
            composed =
                addOverlay(context, addOverlayMedium(context, {}), {}, seen, graph.image("black", spec)).composed;
            graph.require(composed.layers);
            state_->host.run([&](gpu::Recorder& recorder) {
                graph.execute(recorder);
                graph.releaseUnused(recorder);
            });
        }
    } catch (...) {
        // The graph remembers work as done that never ran.
        graph = {};
        throw;
    }
    Picture picture{.size = size};
    readFogLayers(state_->host, composed, picture);
    return {std::move(picture.transmittance), std::move(picture.inscatter)};
}

}  // namespace airlight
