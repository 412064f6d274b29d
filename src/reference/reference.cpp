#include <airlight/reference.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>

#include "assets/moment.h"
#include "core/failure.h"
#include "image/tone_mapping.h"
#include "reference/denoiser.h"
#include "reference/directions.h"
#include "reference/film.h"

namespace airlight {
namespace {

using namespace reference;
using Clock = std::chrono::steady_clock;

constexpr int usualSamples = 256;
constexpr int mostSamples = 65536;

/// With fewer, a picture can seem smooth because no path has found its light yet.
constexpr int fewestToTrustNoise = 16;

/// Between these, a caller can look at the picture or stop.
constexpr double sliceSeconds = 0.2;

/// How long past the time limit it may take to give every pixel its first sample.
constexpr double graceSeconds = 1;

/// Surfaces that follow the exposure cannot also decide it, so a small picture is first metered with them black.
bool needsMetering(const PathScene& world) {
    const auto follows = [&](const Surface& surface) {
        return world.shadingOf(surface) == Shading::Unlit && !surface.material.luminance;
    };
    return !world.scene.exposure.ev100 && (std::ranges::any_of(world.flatScene.surfaces, follows) ||
                                           follows({.material = world.scene.ground.material}));
}

}  // namespace

class Reference::State {
public:
    State(const Scene& scene, Assets assets)
        : source_(scene),
          assets_(std::move(assets)),
          world_(unwrap(momentOf(scene, assets_)), libraryOf(assets_)),
          blurs_(blursMotion(scene, libraryOf(assets_))),
          exposure_(world_.scene.exposure),
          film_(world_, scene.render.size),
          wanted_(scene.render.samples.value_or(scene.render.timeLimit || scene.render.noiseTarget ? mostSamples
                                                                                                   : usualSamples)) {
        if (needsMetering(world_)) meter_.emplace(world_, Size{96, 96});
        // A library that does not load should fail before the work, and not after it.
        if (world_.scene.render.denoise) denoiser_.emplace();
    }

    /// Traces for a slice of time, or to the end of a round. Once `stop` is set, it drops the paths under way.
    void refine(const std::atomic<bool>& stop) {
        const Clock::time_point start = Clock::now();
        const auto elapsed = [&] { return std::chrono::duration<double>(Clock::now() - start).count(); };
        const double left = (meter_ ? secondsAllowed() / 2 : secondsAllowed()) - seconds_;
        const Halt halt{.pause = [&] { return stop || elapsed() >= glm::min(sliceSeconds, left); },
                        .abandon = [&] { return stop || elapsed() >= left; }};
        if (!meter_) {
            trace(halt);
        } else if (meter_->expose(world_, 8, 0, halt) || elapsed() >= left) {
            Picture picture = meter_->picture(PictureContent::Radiance);
            toneMap(picture, exposure_);
            exposure_.ev100 = picture.ev100 + exposure_.compensation;
            meter_.reset();
        }
        seconds_ += elapsed();
    }

    /// Reaches 1 at the first limit.
    double progress() const {
        const RenderSettings& settings = world_.scene.render;
        double done = (samples + ((nextRound() - samples) * film_.shareExposed())) / wanted_;
        done = glm::max(done, seconds_ / secondsAllowed());
        if (settings.noiseTarget && samples >= fewestToTrustNoise)
            done = glm::max(done, squared(*settings.noiseTarget / *noise));
        return glm::min(done, 1.0);
    }

    Picture picture(PictureContent content) const {
        Picture picture = film_.picture(content);
        if (denoiser_) denoiser_->denoise(picture, film_.noisyPicture());
        toneMap(picture, exposure_, lut_.get());
        if (!noise) picture.noise.clear();
        return picture;
    }

    int samples = 0;
    std::optional<double> noise;

private:
    double secondsAllowed() const {
        return world_.scene.render.timeLimit.value_or(infinity) + (samples == 0 ? graceSeconds : 0);
    }

    /// Rounds grow by a rule that ignores the clock, so that a noise target is met at the same sample every time.
    int nextRound() const {
        // Each round of a blurred picture is one instant, and all must weigh alike.
        constexpr int instants = 64;
        const int added =
            blurs_ ? std::clamp(wanted_ / instants, 1, 8) : (samples < 2 ? 1 : 2 * std::clamp(samples / 16, 1, 16));
        return std::min(samples + added, wanted_);
    }

    void trace(const Halt& halt) {
        const double white = 1.2 * std::exp2(exposure_.ev100.value_or(0) - exposure_.compensation);
        if (blurs_ && !moment_) {
            const double share = glm::fract(0.5 + (rounds_++ * std::numbers::phi));
            moment_.emplace(freezeWithinShutter(source_, share, libraryOf(assets_)), libraryOf(assets_));
        }
        if (!film_.expose(moment_ ? *moment_ : world_, nextRound(), white, halt)) return;
        moment_.reset();
        samples = nextRound();
        if (samples > 1) noise = film_.noise();
    }

    Scene source_;
    Assets assets_;
    PathScene world_;
    bool blurs_;
    std::optional<PathScene> moment_;
    int rounds_ = 0;
    Exposure exposure_;
    std::shared_ptr<const ColorLut> lut_ = libraryOf(assets_).lut(exposure_);
    std::optional<Film> meter_;
    Film film_;
    std::optional<Denoiser> denoiser_;
    int wanted_;
    double seconds_ = 0;
};

Reference::Reference(std::unique_ptr<State> state) : state_(std::move(state)) {}
Reference::Reference(Reference&&) noexcept = default;
Reference& Reference::operator=(Reference&&) noexcept = default;
Reference::~Reference() = default;

Result<Reference> Reference::create(const Scene& scene, const Assets& assets) {
    return capture([&] {
        Scene traced = scene;
        traced.render.quality = Quality::Reference;
        return Reference(std::make_unique<State>(traced, assets));
    });
}

Result<std::string> Reference::denoiser() {
    return capture([] { return Denoiser().name(); });
}

Result<Picture> Reference::render(PictureContent content, const Progress& progress) {
    return capture([&] {
        std::atomic<bool> stop = false;
        while (!stop && !finished() && (!progress || progress(state_->progress()))) {
            // In thick fog one path can outlast a slice, so this thread stays free to ask whether to go on.
            const double done = state_->progress();
            std::future<void> slice =
                std::async(progress ? std::launch::async : std::launch::deferred, [&] { state_->refine(stop); });
            const std::chrono::duration<double> patience(2 * sliceSeconds);
            while (!stop && slice.wait_for(patience) == std::future_status::timeout) {
                try {
                    stop = !progress(done);
                } catch (...) {
                    stop = true;
                    throw;
                }
            }
            slice.get();
        }
        return state_->picture(content);
    });
}

Result<void> Reference::refine() {
    return capture([&] { state_->refine(false); });
}

bool Reference::finished() const { return state_->progress() == 1; }
int Reference::samplesDone() const { return state_->samples; }
std::optional<double> Reference::noise() const { return state_->noise; }

Result<Picture> Reference::picture(PictureContent content) const {
    return capture([&] { return state_->picture(content); });
}

}  // namespace airlight
