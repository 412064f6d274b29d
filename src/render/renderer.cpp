#include <airlight/renderer.h>
#include <airlight/scene_file.h>

#include <algorithm>
#include <future>

#include "assets/moment.h"
#include "core/limits.h"
#include "host/presenter_source.h"
#include "platform.h"
#include "render/lens/lens_pass.h"
#include "render/prepared_world.h"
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

DeviceClass classOf(const gpu::Device& device) {
    if (device.isCpu()) return DeviceClass::Cpu;
    return device.rayTracing ? DeviceClass::Gpu : DeviceClass::GpuWithCpuRays;
}

TextureBudget textureBudgetOf(const DeviceOptions& options, const gpu::Device& device) {
    const std::size_t memory = device.isCpu() ? platform::physicalMemoryBytes() : device.memoryBytes();
    return {options.textureBytes > 0 ? options.textureBytes : memory / 2, options.onWarning};
}

}  // namespace

class Renderer::State {
public:
    State(const DeviceOptions& options, Assets assets)
        : host(options),
          assets_(std::move(assets)),
          tileSide_(options.tileSide),
          device_(classOf(host.device())),
          textures_(textureBudgetOf(options, host.device())) {
        if (tileSide_ < 32) reject("a tile needs at least 32 pixels a side, and has {}", tileSide_);
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { host.drain(); }

    void startFrom(PreparedWorld prepared) {
        world_ = std::move(prepared.world);
        if (prepared.cache) guarded([&] { frames_->offer(prepared.quality, std::move(prepared.cache)); });
    }

    void setScene(const Scene& source, PictureContent content) {
        if (source.render.quality == Quality::Reference)
            reject("the quality \"reference\" is path traced, and does not run on a device");
        validateChanges(source);
        limits::require(pixelsOf(source), limits::picturePixels, "pixels at once");
        Scene scene = frozen(source);
        lut_ = libraryOf(assets_).lut(scene.exposure);
        std::optional<Scene> moving;
        if (blursMotion(source, libraryOf(assets_))) moving = source;
        const int revision = libraryOf(assets_).revision();
        Scene before = scene_;
        if (!followsExposure_) before.exposure = scene.exposure;
        if (picture_.batches.empty() || revision != revision_ || before != scene || moving != moving_ ||
            content != content_) {
            World world = world_;
            world.update(scene, libraryOf(assets_));
            picture_ = pictureParamsOf(scene, world, content, device_);
            world_ = std::move(world);
            followsExposure_ = followsExposure(scene, *world_.geometry());
            lockedExposure_.reset();
            samples_ = 0;
            edited_ = true;
        }
        scene_ = std::move(scene);
        moving_ = std::move(moving);
        content_ = content;
        revision_ = revision;
        display_ = {};
    }

    int samplesWanted() const { return picture_.samples(); }

    /// The last does not count while the picture is still to catch up with an edit.
    int samplesDone() const { return lagging() ? std::min(samples_, samplesWanted() - 1) : samples_; }

    std::vector<gpu::PassDuration> refine() {
        if (picture_.batches.empty()) reject("no scene has been set");
        if (samples_ == 0) live_ = true;
        const bool mayLag = edited_ && picture_.batches.front().params.quality.usesHistory;
        // An edit that no other follows for a while gets the picture of a fresh load.
        if (lagging() && 2 * samples_ >= samplesWanted()) samples_ = 0;
        return draw(true, mayLag ? CacheStore::Lag::Allowed : CacheStore::Lag::None);
    }

    Picture render(const Scene& scene, PictureContent content, const Progress& progress) {
        const bool tiled =
            qualityOf(scene.render, device_).tiles && 4 * pixelsOf(scene) > std::size_t{9} * tileSide_ * tileSide_;
        return tiled ? renderInTiles(scene, content, progress) : renderWhole(scene, content, progress);
    }

    const gpu::Image& display() const {
        if (!display_) reject("there is no picture until refine() has run");
        return display_.resource->image;
    }

    double ev100() const {
        display();
        return metered_.ev100();
    }

    Picture picture() {
        display();
        return readPicture(host, images_, display_, metered_, content_);
    }

    gpu::Host host;

private:
    /// A lens and a shutter need more samples than edges do.
    Scene frozen(const Scene& source) const {
        Scene scene = freeze(source, libraryOf(assets_));
        if (!scene.render.samples && scene.render.quality == Quality::Final &&
            (scene.camera.fStop || blursMotion(source, libraryOf(assets_))))
            scene.render.samples = 2 * qualityOf(scene.render, device_).samples;
        return scene;
    }

    /// The picture at this sample's instant, and through its point of the lens. Unset if that is `picture` itself.
    std::optional<PictureParams> exposed(const PictureParams& picture, int sample, const std::optional<Tile>& tile) {
        std::optional<PictureParams> seen;
        if (moving_) {
            Scene instant =
                freezeWithinShutter(*moving_, shutterShareOf(sample, picture.samples()), libraryOf(assets_));
            instant.render.samples = picture.batches.front().params.quality.samples;
            if (lockedExposure_) instant.exposure = *lockedExposure_;
            world_.update(instant, libraryOf(assets_));
            seen = pictureParamsOf(instant, world_, content_, device_, tile);
            // A lamp that comes on just then may change how the lights are shared out.
            if (seen->samples() != picture.samples())
                std::tie(seen->batches, seen->samplesPerBatch) = std::tie(picture.batches, picture.samplesPerBatch);
        }
        if (sample == 0 || picture.batches.front().params.viewpoint.aperture == 0) return seen;
        if (!seen) seen = picture;
        for (LightBatch& batch : seen->batches) {
            FrameParams& params = batch.params;
            params.wholeView = params.wholeView.value_or(params.viewpoint);
            params.viewpoint = params.viewpoint.throughLens(lensPointOf(sample, picture.samples()));
        }
        return seen;
    }

    bool lagging() const { return samples_ > 0 && frames_ && frames_->lags(); }

    /// After a failure, the graph remembers work as done that never ran.
    template <class Work>
    std::invoke_result_t<Work> guarded(const Work& work) {
        try {
            if (!frames_) frames_ = std::make_unique<FrameState>(host.device(), textures_);
            return work();
        } catch (...) {
            releaseDevice();
            throw;
        }
    }

    void releaseDevice() {
        host.drain();
        images_ = {};
        metered_ = {};
        display_ = {};
        frames_.reset();
        samples_ = 0;
    }

    void addSample(const PictureParams& picture, int sample, CacheStore::Lag lag,
                   const std::optional<Tile>& tile = {}) {
        if (sample == 0) layersToPeel_ = SampleParams{}.layersToPeel;
        if (sample == 1 && images_.transparency.peeled > 0) {
            host.wait();
            layersToPeel_ = images_.transparency.layersNeeded();
        }
        const std::optional<PictureParams> seen = exposed(picture, sample, tile);
        images_ = frames_->addSample(world_, seen ? *seen : picture, {sample, lag, layersToPeel_, live_});
    }

    void submit(bool wholeFrame) {
        host.submit([&](gpu::Recorder& recorder) {
            frames_->graph.execute(recorder);
            if (wholeFrame) frames_->graph.releaseUnused(recorder);
        });
    }

    void addPost() {
        const Exposure& exposure = lockedExposure_ ? *lockedExposure_ : scene_.exposure;
        metered_ = addMetering(frames_->graph, images_.radiance, exposure);
        display_ = addToneMap(frames_->graph, images_.radiance, metered_, exposure, scene_.render, lut_);
    }

    /// Only waits if it also makes the picture to display.
    std::vector<gpu::PassDuration> draw(bool displays, CacheStore::Lag lag) {
        display_ = {};
        edited_ = false;
        return guarded([&] {
            std::vector<gpu::PassDuration> durations;
            if (followsExposure_ && !scene_.exposure.ev100 && !lockedExposure_) durations = meterWithoutUnlit(lag);
            const bool addsSample = samples_ < samplesWanted();
            if (addsSample) addSample(picture_, samples_, lag);
            if (displays) addPost();
            submit(addsSample && samples_ == 0);
            samples_ += addsSample ? 1 : 0;
            if (displays) std::ranges::move(host.wait(), std::back_inserter(durations));
            return durations;
        });
    }

    /// Surfaces that follow the exposure cannot also decide it, so a first sample meters the picture with them black.
    std::vector<gpu::PassDuration> meterWithoutUnlit(CacheStore::Lag lag) {
        addSample(picture_, 0, lag);
        metered_ = addMetering(frames_->graph, images_.radiance, scene_.exposure);
        submit(false);
        std::vector<gpu::PassDuration> durations = host.wait();
        Scene locked = scene_;
        locked.exposure.ev100 = metered_.ev100() + scene_.exposure.compensation;
        picture_.materials = materialTableOf(locked, world_);
        lockedExposure_ = locked.exposure;
        return durations;
    }

    Picture renderWhole(const Scene& scene, PictureContent content, const Progress& progress) {
        setScene(scene, content);
        // A moving picture may hold something of the frames before it.
        if (std::exchange(live_, false) && picture_.batches.front().params.quality.usesHistory) samples_ = 0;
        do {
            report(progress, static_cast<double>(samples_) / samplesWanted(), "render");
            draw(samples_ + 1 >= samplesWanted(), CacheStore::Lag::None);
        } while (samples_ < samplesWanted());
        return picture();
    }

    /// An overview first settles the exposure and the bloom, which all tiles then share.
    Picture renderInTiles(const Scene& source, PictureContent content, const Progress& progress) {
        validateChanges(source);
        if (content == PictureContent::Layers)
            limits::require(pixelsOf(source), limits::picturePixels, "pixels with layers");
        renderWhole(overviewOf(source), PictureContent::Display, [&](double) { return !progress || progress(0); });
        const PictureParams overview = std::exchange(picture_, {});
        content_ = content;
        const Scene scene = frozen(source);
        if (moving_) moving_ = source;
        TiledPicture tiled(scene.render.size, tileSide_);
        int samples = 0;
        guarded([&] {
            for (const Tile& tile : tiled.tiles()) {
                PictureParams part = pictureParamsOf(scene, world_, content, device_, tile);
                part.materials = overview.materials;
                for (samples = 0; samples < part.samples(); ++samples) {
                    const double done =
                        static_cast<double>(&tile - tiled.tiles().data()) + (1.0 * samples / part.samples());
                    report(progress, done / static_cast<double>(tiled.tiles().size()), "render");
                    addSample(part, samples, CacheStore::Lag::None, tile);
                    submit(samples == 0);
                }
                RenderSettings settings = scene.render;
                settings.size = {tile.size.x, tile.size.y};
                const Vec2 whole(scene.render.size.width, scene.render.size.height);
                display_ = addToneMap(frames_->graph, images_.radiance, metered_, scene.exposure, settings, lut_,
                                      {Vec2(tile.corner) / whole, tile.half});
                submit(false);
                host.wait();
                tiled.add(tile, readPicture(host, images_, display_, metered_, content));
            }
        });
        // Saving the picture needs the room.
        releaseDevice();
        samples_ = samples;
        return std::move(tiled.picture);
    }

    /// Checking a thousand lamps again would take a GPU's frame several times over.
    void validateChanges(Scene scene) const {
        if (scene.keys.empty() && scene.lights == scene_.lights) scene.lights.clear();
        if (scene.keys.empty() && scene.shapes == scene_.shapes) scene.shapes.clear();
        unwrap(validate(scene));
    }

    Assets assets_;
    int tileSide_;
    DeviceClass device_;
    TextureBudget textures_;

    Scene scene_;
    std::optional<Scene> moving_;  ///< With its keyframes, if it has motion blur.
    int revision_ = 0;
    World world_;
    std::shared_ptr<const ColorLut> lut_;
    PictureParams picture_;
    PictureContent content_ = PictureContent::Display;
    bool followsExposure_ = false;
    std::optional<Exposure> lockedExposure_;
    bool live_ = false;    ///< The samples are refine()'s, and not render()'s.
    bool edited_ = false;  ///< Since the last sample.

    std::unique_ptr<FrameState> frames_;
    int samples_ = 0;
    std::size_t layersToPeel_ = 0;
    FrameImages images_;
    Metered metered_;
    gpu::ImageId display_;
};

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create(const DeviceOptions& options, const Assets& assets) {
    return capture([&] { return Renderer(std::make_unique<State>(options, assets)); });
}

Result<Renderer> Renderer::createFor(const Scene& first, const DeviceOptions& options, const Assets& assets) {
    return capture([&] {
        auto prepared = std::async(std::launch::async, [&] { return prepareWorld(first, libraryOf(assets)); });
        auto state = std::make_unique<State>(options, assets);
        state->startFrom(prepared.get());
        return Renderer(std::move(state));
    });
}

const DeviceInfo& Renderer::device() const { return state_->host.info(); }
int Renderer::samplesDone() const { return state_->samplesDone(); }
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
        for (const gpu::PassDuration& pass : state_->refine()) times.push_back({pass.name, pass.seconds});
        return times;
    });
}

Result<Picture> Renderer::picture() {
    return capture([&] { return state_->picture(); });
}

Result<double> Renderer::ev100() const {
    return capture([&] { return state_->ev100(); });
}

Result<Presenter> Presenter::create(Renderer& renderer) {
    Renderer::State& state = *renderer.state_;
    const Source source{state.host, [&state]() -> const gpu::Image& { return state.display(); }};
    return capture([&] { return Presenter(source); });
}

}  // namespace airlight
