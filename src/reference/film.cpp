#include "reference/film.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <bit>

#include "core/color.h"
#include "reference/directions.h"

namespace airlight::reference {
namespace {

struct AbandonedPath : std::exception {};

}  // namespace

Film::Film(const PathScene& world, Size size)
    : world_(world),
      screenFog_(world),
      size_(size),
      pixels_(static_cast<std::size_t>(size.width) * size.height),
      features_(world.scene.render.denoise ? pixels_.size() : 0),
      caught_(world.backdrop ? pixels_.size() : 0),
      spacing_(static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(size.width, size.height))))) {
    for (const SkyPixel& skyPixel : skyPixelsOf(world.nightSky, world.eye, size))
        pixels_[skyPixel.pixel].skyPixel = skyPixel.radiance;
}

Ray Film::rayThrough(const Viewpoint& eye, int x, int y, Vec2 within) const {
    return eye.rayThrough(Vec2(2, -2) * ((Vec2(x, y) + within) / Vec2(size_.width, size_.height) - 0.5));
}

void Film::addSample(int x, int y, double white, const Guiding& guiding, const std::function<void()>& interrupt) {
    const std::uint64_t index = (static_cast<std::uint64_t>(y) * size_.width) + x;
    Pixel& pixel = pixels_[index];
    const int sample = pixel.samples;
    Sampler sampler((static_cast<std::uint64_t>(world_.scene.render.seed) << 32U) + (2 * index) + (sample % 2) + 1,
                    sample / 2, &interrupt);
    const Viewpoint& eye = moment_->eye;
    const Vec2 within = sampler.pair(Sampler::Use::Pixel);
    const Vec2 lens = eye.aperture > 0 ? sampler.pair(Sampler::Use::Lens) : Vec2(0);
    const Ray ray =
        rayThrough(eye.aperture > 0 ? eye.throughLens(std::sqrt(lens.x) * onCircle(lens.y)) : eye, x, y, within);
    PathResult path = tracePath(*moment_, ray, white, Vec3(pixel.skyPixel) + world_.nightSky.glow(), guiding, sampler);
    screenFog_.cover(path, ray);
    ++pixel.samples;
    pixel.behind += path.behind;
    pixel.inscatter += path.inscatter;
    pixel.transmittance += path.transmittance;
    pixel.normal += path.normal;
    pixel.albedo += path.albedo;
    pixel.coverage += static_cast<float>(path.coverage);
    const auto luminance = static_cast<float>(luminanceOf(path.behind + path.inscatter));
    if (sample % 2 == 1) pixel.evenLessOdd += pixel.unpaired - luminance;
    pixel.unpaired = luminance;
    if (path.catches && !caught_.empty()) {
        Caught& sums = caught_[index];
        sums = {sums.backdrop + glm::vec3(path.backdrop), sums.caught + glm::vec3(path.caught),
                sums.unshadowed + glm::vec3(path.unshadowed), sums.count + 1};
    }
    if (features_.empty()) return;
    constexpr double skyDistance = 1e7;
    Features& features = features_[index];
    features.sources += path.sources;
    features.albedo += path.shownAlbedo;
    features.normal += path.shownNormal;
    features.logDistance += static_cast<float>(std::log(glm::clamp(path.distance, 1e-9, skyDistance)));
    features.squares += Vec2(squared(luminanceOf(path.behind - path.sources)), squared(luminanceOf(path.inscatter)));
}

bool Film::exposeGrid(int samples, double white, const Halt& halt) {
    constexpr std::size_t batch = 16;
    const std::size_t columns = (size_.width + spacing_ - 1) / spacing_;
    const std::size_t count = columns * ((size_.height + spacing_ - 1) / spacing_);
    const std::function<void()> interrupt = [&] {
        if (halt.abandon()) throw AbandonedPath();
    };
    const std::size_t added = samples - exposed_;
    training_.beginPass(count * added);
    const auto finishes = [&](std::size_t i) {
        const glm::ivec2 at = spacing_ * glm::ivec2(i % columns, i / columns);
        try {
            const Pixel& pixel = pixels_[(static_cast<std::size_t>(at.y) * size_.width) + at.x];
            while (pixel.samples < samples) {
                if (halt.pause()) return false;
                const Guiding guiding{training_.guide(), training_.samplesOf((i * added) + pixel.samples - exposed_)};
                addSample(at.x, at.y, white, guiding, interrupt);
            }
        } catch (const AbandonedPath&) {
            return false;
        }
        return true;
    };
    std::atomic<std::size_t> taken = next_;
    std::vector<std::size_t> stoppedAt(tbb::this_task_arena::max_concurrency(), count);
    tbb::parallel_for(std::size_t{0}, stoppedAt.size(), [&](std::size_t thread) {
        for (std::size_t first = taken.fetch_add(batch); first < count; first = taken.fetch_add(batch)) {
            for (std::size_t i = first; i < std::min(first + batch, count); ++i) {
                if (finishes(i)) continue;
                stoppedAt[thread] = i;
                return;
            }
        }
    });
    const std::size_t reached = std::ranges::min(stoppedAt);
    next_ = reached % count;
    if (reached == count) training_.endPass();
    return reached == count;
}

bool Film::expose(const PathScene& moment, int samples, double white, const Halt& halt) {
    moment_ = &moment;
    for (; spacing_ > 1; spacing_ /= 2) {
        if (!exposeGrid(1, white, halt)) return false;
    }
    if (!exposeGrid(samples, white, halt)) return false;
    exposed_ = samples;
    return true;
}

double Film::shareExposed() const {
    return spacing_ > 1 ? 0 : static_cast<double>(next_) / static_cast<double>(pixels_.size());
}

std::size_t Film::sampledNear(int x, int y) const {
    for (int spacing = 1;; spacing *= 2) {
        const std::size_t index = (static_cast<std::size_t>(y - (y % spacing)) * size_.width) + x - (x % spacing);
        if (pixels_[index].samples > 0 || index == 0) return index;
    }
}

float Film::depthAt(int x, int y) const {
    const Ray ray = rayThrough(world_.eye, x, y, Vec2(0.5));
    Meeting met = world_.meet(ray, world_.eye.nearAlong(ray), true);
    while (met.point && met.point->surface->isBlended() &&
           !(met.point->surface->hasSolidParts() && met.point->coverage == 1))
        met = world_.meet(ray, met.hit.distance * (1 + 1e-6), true);
    return static_cast<float>(met.hit.distance * (world_.eye.projection == Projection::Equirect
                                                      ? 1
                                                      : glm::dot(ray.direction, world_.eye.forward())));
}

Film::Pixel Film::pixelAt(std::size_t index) const {
    Pixel pixel = pixels_[index];
    if (caught_.empty()) return pixel;
    const Caught& sums = caught_[index];
    pixel.behind += sums.backdrop * sums.ratio();
    pixel.coverage += sums.count * static_cast<float>(glm::clamp(1 - luminanceOf(sums.ratio()), 0.0, 1.0));
    return pixel;
}

Picture Film::picture(PictureContent content) const {
    Picture picture{.size = size_};
    const auto append = [](std::vector<float>& layer, glm::vec3 value) {
        layer.insert(layer.end(), {value.x, value.y, value.z});
    };
    for (int i = 0; i < std::ssize(pixels_); ++i) {
        const Pixel pixel = pixelAt(sampledNear(i % size_.width, i / size_.width));
        const auto count = static_cast<float>(std::max(pixel.samples, 1));
        // The air's purest colours lie outside the gamut.
        const glm::vec3 behind = glm::max(pixel.behind, 0.0F) / count;
        const glm::vec3 inscatter = glm::max(pixel.inscatter, 0.0F) / count;
        append(picture.radiance, behind + inscatter);
        picture.radiance.push_back(pixel.coverage / count);
        picture.noise.push_back(pixel.evenLessOdd / count);
        if (content != PictureContent::Layers) continue;
        const glm::vec3 transmittance = glm::max(pixel.transmittance / count, 1e-25F);
        append(picture.transmittance, transmittance);
        append(picture.inscatter, inscatter);
        append(picture.surface, behind / transmittance);
        append(picture.normal, pixel.normal / count);
        append(picture.albedo, pixel.albedo / count);
        picture.depth.push_back(depthAt(i % size_.width, i / size_.width));
    }
    return picture;
}

NoisyPicture Film::noisyPicture() const {
    NoisyPicture picture{size_, {}};
    for (int i = 0; i < std::ssize(pixels_); ++i) {
        const std::size_t index = sampledNear(i % size_.width, i / size_.width);
        const Pixel pixel = pixelAt(index);
        const Features& features = features_[index];
        const auto count = static_cast<float>(std::max(pixel.samples, 1));
        const glm::vec3 sources = glm::clamp(features.sources, glm::vec3(0), glm::max(pixel.behind, 0.0F)) / count;
        const glm::vec3 behind = glm::max(pixel.behind, 0.0F) / count - sources;
        const glm::vec3 inscatter = glm::max(pixel.inscatter, 0.0F) / count;
        // A lone sample may be off by its whole value.
        const Vec2 means(luminanceOf(behind), luminanceOf(inscatter));
        const glm::vec2 variances =
            count < 2 ? features.squares
                      : glm::max(features.squares / (1.0 * count) - means * means, 0.0) / (count - 1.0);
        picture.pixels.push_back({sources, behind, inscatter, variances.x, variances.y, features.albedo / count,
                                  features.normal / count, features.logDistance / count});
    }
    return picture;
}

double Film::noise() const {
    double error = 0;
    double light = 1e-300;
    for (const Pixel& pixel : pixels_) {
        error += std::abs(pixel.evenLessOdd);
        light += luminanceOf(pixel.behind + pixel.inscatter);
    }
    return error / light;
}

}  // namespace airlight::reference
