#include <airlight/renderer.h>
#include <airlight/scene_file.h>
#include <malloc.h>

#include <algorithm>

#include "assets/moment.h"
#include "core/limits.h"
#include "host/presenter_source.h"
#include "render/readback.h"

namespace airlight {

namespace {

std::size_t pixelsOf(const Scene& scene) {
    return static_cast<std::size_t>(scene.render.size.width) * scene.render.size.height;
}

/// A small picture of the same view.
Scene overviewOf(Scene scene) {
    const double scale = glm::min(std::sqrt(1280.0 * 720 / static_cast<double>(pixelsOf(scene))), 1.0);
    RenderSettings& settings = scene.render;
    const int height = std::max(static_cast<int>(scale * settings.size.height), 1);
    settings.size = {
        std::max(static_cast<int>(std::lround(1.0 * height * settings.size.width / settings.size.height)), 1), height};
    settings.samples = std::min(settings.samples.value_or(4), 4);
    return scene;
}

}  // namespace

class Renderer::State {
public:
    State(const DeviceOptions& options, Assets assets)
        : host(options), assets_(std::move(assets)), tileSide_(options.tileSide) {
        if (tileSide_ < 32) reject("a tile needs at least 32 pixels a side, and has {}", tileSide_);
    }

    void setScene(const Scene& source, PictureContent content) {
        if (source.render.quality == Quality::Reference)
            reject("the quality \"reference\" is path traced, and does not run on a device");
        validateChanges(source);
        limits::require(pixelsOf(source), limits::picturePixels, "pixels at once");
        const Scene scene = freeze(source, libraryOf(assets_));
        Scene before = scene_;
        if (!followsExposure_) before.exposure = scene.exposure;
        const int revision = libraryOf(assets_).revision();
        const bool keepsStage = plan_.stage && revision == revision_ && sameStage(scene, scene_);
        if (!keepsStage || before != scene || content != content_) {
            auto stage = keepsStage ? plan_.stage : std::make_shared<Stage>(buildStage(scene, libraryOf(assets_)));
            plan_ = planFrame(scene, stage, libraryOf(assets_), content, host.device().isCpu());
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

    Picture render(const Scene& scene, PictureContent content, const Progress& progress) {
        const bool tiled =
            scene.render.quality != Quality::Draft && 4 * pixelsOf(scene) > std::size_t{9} * tileSide_ * tileSide_;
        return tiled ? renderInTiles(scene, content, progress) : renderWhole(scene, content, progress);
    }

    const PostPass& developed() const {
        if (!developed_) reject("there is no picture until refine() has run");
        return passes_.post;
    }

    Picture picture() {
        developed();
        return readPicture(host, passes_, content_);
    }

    gpu::Host host;
    int samples = 0;

private:
    Picture renderWhole(const Scene& scene, PictureContent content, const Progress& progress) {
        setScene(scene, content);
        do {
            report(progress, static_cast<double>(samples) / samplesWanted(), "render");
            draw(samples + 1 >= samplesWanted());
        } while (samples < samplesWanted());
        return picture();
    }

    /// An overview first settles the exposure, the glare and the cascades, which all tiles then share.
    Picture renderInTiles(const Scene& source, PictureContent content, const Progress& progress) {
        validateChanges(source);
        if (content == PictureContent::Layers)
            limits::require(pixelsOf(source), limits::picturePixels, "pixels with layers");
        renderWhole(overviewOf(source), PictureContent::Display, [&](double) { return !progress || progress(0); });
        const Plan overview = std::exchange(plan_, {});
        const Scene scene = freeze(source, libraryOf(assets_));
        Mosaic mosaic(scene.render.size, tileSide_);
        developed_ = false;
        try {
            for (const Tile& tile : mosaic.tiles()) {
                Plan plan = planFrame(scene, overview.stage, libraryOf(assets_), content, host.device().isCpu(), tile);
                plan.materials = overview.materials;
                for (samples = 0; samples < plan.samples(); ++samples) {
                    const double done =
                        static_cast<double>(&tile - mosaic.tiles().data()) + (1.0 * samples / plan.samples());
                    report(progress, done / static_cast<double>(mosaic.tiles().size()), "render");
                    host.run([&](gpu::Recorder& recorder) { passes_.recordSample(recorder, plan, samples); });
                }
                const Vec2 whole(scene.render.size.width, scene.render.size.height);
                host.run([&](gpu::Recorder& recorder) {
                    passes_.post.recordTile(recorder, passes_.fog.radiance(), scene.exposure, scene.render,
                                            {Vec2(tile.corner) / whole, tile.half});
                });
                mosaic.add(tile, readPicture(host, passes_, content));
            }
        } catch (...) {
            passes_ = {};
            throw;
        }
        // Saving the picture needs the room.
        passes_ = {};
        return std::move(mosaic.picture);
    }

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
    int tileSide_;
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
    return capture([&] { return state_->render(scene, content, progress); });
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

Result<double> Renderer::ev100() const {
    return capture([&] { return state_->developed().ev100(); });
}

Result<Presenter> Presenter::create(Renderer& renderer) {
    Renderer::State& state = *renderer.state_;
    const Source source{state.host, [&state]() -> const gpu::Image& { return state.developed().display(); }};
    return capture([&] { return Presenter(source); });
}

}  // namespace airlight
