#include "reference/film.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <bit>

#include "core/color.h"

namespace airlight::reference {
namespace {

struct AbandonedPath : std::exception {};

}  // namespace

Film::Film(const World& world, Size size)
    : world_(world),
      screenFog_(world),
      size_(size),
      pixels_(static_cast<std::size_t>(size.width) * size.height),
      spacing_(static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(size.width, size.height))))) {
    for (const Speck& speck : specksOf(world.firmament, world.eye, size)) pixels_[speck.pixel].speck = speck.radiance;
}

Ray Film::rayThrough(int x, int y, Vec2 within) const {
    return world_.eye.rayThrough(Vec2(2, -2) * ((Vec2(x, y) + within) / Vec2(size_.width, size_.height) - 0.5));
}

void Film::addSample(int x, int y, double white, const std::function<void()>& interrupt) {
    const std::uint64_t index = (static_cast<std::uint64_t>(y) * size_.width) + x;
    Pixel& pixel = pixels_[index];
    const int sample = pixel.samples;
    Sampler sampler((static_cast<std::uint64_t>(world_.scene.render.seed) << 32U) + (2 * index) + (sample % 2) + 1,
                    sample / 2, &interrupt);
    const Ray ray = rayThrough(x, y, sampler.pair(Sampler::Use::Pixel));
    PathResult path = tracePath(world_, ray, white, Vec3(pixel.speck) + world_.firmament.glow(), sampler);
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
}

bool Film::exposeGrid(int samples, double white, const Halt& halt) {
    constexpr std::size_t batch = 16;
    const std::size_t columns = (size_.width + spacing_ - 1) / spacing_;
    const std::size_t count = columns * ((size_.height + spacing_ - 1) / spacing_);
    const std::function<void()> interrupt = [&] {
        if (halt.abandon()) throw AbandonedPath();
    };
    const auto finishes = [&](std::size_t i) {
        const glm::ivec2 at = spacing_ * glm::ivec2(i % columns, i / columns);
        try {
            while (pixels_[(static_cast<std::size_t>(at.y) * size_.width) + at.x].samples < samples) {
                if (halt.pause()) return false;
                addSample(at.x, at.y, white, interrupt);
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
    return reached == count;
}

bool Film::expose(int samples, double white, const Halt& halt) {
    for (; spacing_ > 1; spacing_ /= 2) {
        if (!exposeGrid(1, white, halt)) return false;
    }
    return exposeGrid(samples, white, halt);
}

double Film::shareExposed() const {
    return spacing_ > 1 ? 0 : static_cast<double>(next_) / static_cast<double>(pixels_.size());
}

const Film::Pixel& Film::sampledNear(int x, int y) const {
    for (int spacing = 1;; spacing *= 2) {
        const std::size_t index = (static_cast<std::size_t>(y - (y % spacing)) * size_.width) + x - (x % spacing);
        if (pixels_[index].samples > 0 || index == 0) return pixels_[index];
    }
}

float Film::depthAt(int x, int y) const {
    const Ray ray = rayThrough(x, y, Vec2(0.5));
    Meeting met = world_.meet(ray, world_.eye.nearAlong(ray), true);
    while (met.point && met.point->surface->isBlended() &&
           !(met.point->surface->hasSolidParts() && met.point->coverage == 1))
        met = world_.meet(ray, met.hit.distance * (1 + 1e-6), true);
    return static_cast<float>(met.hit.distance * (world_.eye.projection == Projection::Equirect
                                                      ? 1
                                                      : glm::dot(ray.direction, world_.eye.forward())));
}

Picture Film::picture(PictureContent content) const {
    Picture picture{.size = size_};
    const auto append = [](std::vector<float>& layer, glm::vec3 value) {
        layer.insert(layer.end(), {value.x, value.y, value.z});
    };
    for (int i = 0; i < std::ssize(pixels_); ++i) {
        const Pixel& pixel = sampledNear(i % size_.width, i / size_.width);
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
