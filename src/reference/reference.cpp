#include <airlight/reference.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "core/failure.h"
#include "image/develop.h"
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

/// Surfaces that follow the exposure cannot also decide it, so a small picture is metered with them black.
Exposure exposureOf(const World& world) {
    Exposure exposure = world.scene.exposure;
    const auto follows = [&](const Surface& surface) {
        return world.shadingOf(surface) == Shading::Unlit && !surface.material.luminance;
    };
    if (exposure.ev100 ||
        !(std::ranges::any_of(world.stage.surfaces, follows) || follows({.material = world.scene.ground.material})))
        return exposure;
    Film film(world, {96, 96}, 0);
    film.expose(0, 96, 8);
    Picture picture = film.picture(PictureContent::Radiance);
    develop(picture, exposure);
    exposure.ev100 = picture.ev100 + exposure.compensation;
    return exposure;
}

}  // namespace

class Reference::State {
public:
    State(const Scene& scene, const Assets& assets)
        : world_(scene, libraryOf(assets)),
          exposure_(exposureOf(world_)),
          film_(world_, scene.render.size, 1.2 * std::exp2(exposure_.ev100.value_or(0) - exposure_.compensation)),
          wanted_(scene.render.samples.value_or(scene.render.timeLimit || scene.render.noiseTarget ? mostSamples
                                                                                                   : usualSamples)) {}

    /// Rounds grow by a rule that ignores the clock, so that a noise target is met at the same sample every time.
    void refine() {
        const auto [width, height] = world_.scene.render.size;
        const int target = std::min(samples + (2 * std::clamp(samples / 16, 1, 16)), wanted_);
        const auto paths = static_cast<int>(30'000 * std::max(std::thread::hardware_concurrency(), 1U));
        const int endRow = std::min(row_ + std::max(paths / width / std::max(target - samples, 1), 1), height);
        const Clock::time_point start = Clock::now();
        film_.expose(row_, endRow, target);
        seconds_ += std::chrono::duration<double>(Clock::now() - start).count();
        row_ = endRow % height;
        partial_ = static_cast<double>(target - samples) * row_ / height;
        if (row_ > 0) return;
        samples = target;
        if (samples > 1) noise = film_.noise();
    }

    /// Reaches 1 at the first limit.
    double progress() const {
        const RenderSettings& settings = world_.scene.render;
        double done = (samples + partial_) / wanted_;
        if (settings.timeLimit && samples > 0) done = glm::max(done, seconds_ / *settings.timeLimit);
        if (settings.noiseTarget && samples >= fewestToTrustNoise)
            done = glm::max(done, squared(*settings.noiseTarget / *noise));
        return glm::min(done, 1.0);
    }

    Picture picture(PictureContent content) const {
        Picture picture = film_.picture(content);
        develop(picture, exposure_);
        if (!noise) picture.noise.clear();
        return picture;
    }

    int samples = 0;
    std::optional<double> noise;

private:
    World world_;
    Exposure exposure_;
    Film film_;
    int wanted_;
    int row_ = 0;
    double partial_ = 0, seconds_ = 0;
};

Reference::Reference(std::unique_ptr<State> state) : state_(std::move(state)) {}
Reference::Reference(Reference&&) noexcept = default;
Reference& Reference::operator=(Reference&&) noexcept = default;
Reference::~Reference() = default;

Result<Reference> Reference::create(const Scene& scene, const Assets& assets) {
    return capture([&] {
        Scene traced = scene;
        traced.render.quality = Quality::Reference;
        return Reference(std::make_unique<State>(unwrap(momentOf(traced, assets)), assets));
    });
}

Result<Picture> Reference::render(PictureContent content, const Progress& progress) {
    return capture([&] {
        while (!finished() && (!progress || progress(state_->progress()))) state_->refine();
        return state_->picture(content);
    });
}

Result<void> Reference::refine() {
    return capture([&] { state_->refine(); });
}

bool Reference::finished() const { return state_->progress() == 1; }
int Reference::samplesDone() const { return state_->samples; }
std::optional<double> Reference::noise() const { return state_->noise; }

Result<Picture> Reference::picture(PictureContent content) const {
    return capture([&] { return state_->picture(content); });
}

}  // namespace airlight
