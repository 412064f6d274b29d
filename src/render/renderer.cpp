#include <airlight/renderer.h>
#include <airlight/scene_file.h>
#include <malloc.h>

#include <algorithm>

#include "assets/moment.h"
#include "core/failure.h"
#include "render/readback.h"

namespace airlight {

class Renderer::State {
public:
    State(const DeviceOptions& options, Assets assets) : host(options), assets_(std::move(assets)) {}

    void setScene(const Scene& source, PictureContent content) {
        if (source.render.quality == Quality::Reference)
            reject("the quality \"reference\" is path traced, and does not run on a device");
        validateChanges(source);
        const Scene scene = freeze(source, assets_.library());
        Scene before = scene_;
        if (!followsExposure_) before.exposure = scene.exposure;
        const int revision = assets_.library().revision();
        const bool keepsStage = plan_.stage && revision == revision_ && sameStage(scene, scene_);
        if (!keepsStage || before != scene || content != content_) {
            auto stage = keepsStage ? plan_.stage : std::make_shared<Stage>(buildStage(scene, assets_.library()));
            plan_ = planFrame(scene, stage, assets_.library(), content, host.device().isCpu());
            followsExposure_ = followsExposure(scene, *stage);
            metered_.reset();
            samples = 0;
        }
        scene_ = scene;
        content_ = content;
        revision_ = revision;
        developed_ = false;
    }

    int samplesWanted() const { return plan_.samples(); }

    std::vector<gpu::PassDuration> draw(bool develop) {
        if (!plan_.stage) reject("no scene has been set");
        const bool addsSample = samples < samplesWanted();
        developed_ = false;
        try {
            if (samples == 0 && scene_.render.quality == Quality::Final) weaveAhead();
            std::vector<gpu::PassDuration> durations;
            if (followsExposure_ && !scene_.exposure.ev100 && !metered_) durations = meterWithoutUnlit();
            std::ranges::move(run(addsSample, develop), std::back_inserter(durations));
            samples += addsSample ? 1 : 0;
            developed_ = develop;
            return durations;
        } catch (...) {
            // The passes remember work as done that never ran.
            passes_ = {};
            samples = 0;
            throw;
        }
    }

    Picture picture() {
        if (!developed_) reject("there is no picture until refine() has run");
        return readPicture(host, passes_, content_);
    }

    gpu::Host host;
    int samples = 0;

private:
    /// Checking a thousand lamps again would take a GPU's frame several times over.
    void validateChanges(Scene scene) const {
        if (scene.keys.empty() && scene.lights == scene_.lights) scene.lights.clear();
        if (scene.keys.empty() && scene.shapes == scene_.shapes) scene.shapes.clear();
        unwrap(validate(scene));
    }

    /// Weaving a still's web takes as much memory as its images, and the two need not add up.
    void weaveAhead() {
        host.run([&](gpu::Recorder& recorder) {
            passes_.bounce.weave(recorder, plan_.batches.front().setting, plan_.stage);
        });
        host.run([](gpu::Recorder&) {});
        malloc_trim(0);
    }

    std::vector<gpu::PassDuration> run(bool addsSample, bool develop) {
        return host.run([&](gpu::Recorder& recorder) {
            if (addsSample) passes_.recordSample(recorder, plan_, samples);
            if (develop) {
                passes_.post.record(recorder, passes_.fog.radiance(), metered_.value_or(scene_.exposure),
                                    scene_.render);
            }
        });
    }

    /// Surfaces that follow the exposure cannot also decide it, so a first sample meters the picture with them black.
    std::vector<gpu::PassDuration> meterWithoutUnlit() {
        std::vector<gpu::PassDuration> durations = run(true, true);
        Scene locked = scene_;
        locked.exposure.ev100 = passes_.post.ev100() + scene_.exposure.compensation;
        plan_.materials = materialDataOf(locked, *plan_.stage);
        metered_ = locked.exposure;
        return durations;
    }

    Assets assets_;
    Passes passes_;
    Scene scene_;
    Plan plan_;
    PictureContent content_ = PictureContent::Display;
    int revision_ = 0;
    std::optional<Exposure> metered_;
    bool followsExposure_ = false;
    bool developed_ = false;
};

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create(const DeviceOptions& options, const Assets& assets) {
    return capture([&] { return Renderer(std::make_unique<State>(options, assets)); });
}

const DeviceInfo& Renderer::device() const { return state_->host.info(); }
int Renderer::samplesDone() const { return state_->samples; }
int Renderer::samplesWanted() const { return state_->samplesWanted(); }

Result<Picture> Renderer::render(const Scene& scene, PictureContent content, const Progress& progress) {
    return capture([&] {
        state_->setScene(scene, content);
        do {
            report(progress, static_cast<double>(samplesDone()) / samplesWanted(), "render");
            state_->draw(samplesDone() + 1 >= samplesWanted());
        } while (samplesDone() < samplesWanted());
        return state_->picture();
    });
}

Result<void> Renderer::setScene(const Scene& scene, PictureContent content) {
    return capture([&] { state_->setScene(scene, content); });
}

Result<std::vector<PassTime>> Renderer::refine() {
    return capture([&] {
        std::vector<PassTime> times;
        for (const gpu::PassDuration& pass : state_->draw(true)) times.push_back({pass.name, pass.seconds});
        return times;
    });
}

Result<Picture> Renderer::picture() {
    return capture([&] { return state_->picture(); });
}

}  // namespace airlight
