#include "reference/film.h"

#include <tbb/blocked_range2d.h>
#include <tbb/parallel_for.h>

#include "core/color.h"

namespace airlight::reference {

Film::Film(const World& world, Size size, double white)
    : world_(world),
      screenFog_(world),
      size_(size),
      white_(white),
      pixels_(static_cast<std::size_t>(size.width) * size.height),
      rowSamples_(size.height) {
    for (const Speck& speck : specksOf(world.firmament, world.eye, size)) pixels_[speck.pixel].speck = speck.radiance;
}

Ray Film::rayThrough(int x, int y, Vec2 within) const {
    return world_.eye.rayThrough(Vec2(2, -2) * ((Vec2(x, y) + within) / Vec2(size_.width, size_.height) - 0.5));
}

void Film::addSample(int x, int y, int sample) {
    const std::uint64_t index = (static_cast<std::uint64_t>(y) * size_.width) + x;
    Sampler sampler((static_cast<std::uint64_t>(world_.scene.render.seed) << 32U) + (2 * index) + (sample % 2) + 1,
                    sample / 2);
    const Ray ray = rayThrough(x, y, sampler.pair(Sampler::Use::Pixel));
    PathResult path = tracePath(world_, ray, white_, Vec3(pixels_[index].speck) + world_.firmament.glow(), sampler);
    screenFog_.cover(path, ray);
    Pixel& pixel = pixels_[index];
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

void Film::expose(int firstRow, int endRow, int samples) {
    tbb::parallel_for(tbb::blocked_range2d<int>(firstRow, endRow, 0, size_.width),
                      [&](const tbb::blocked_range2d<int>& tile) {
                          for (int y = tile.rows().begin(); y < tile.rows().end(); ++y) {
                              for (int x = tile.cols().begin(); x < tile.cols().end(); ++x) {
                                  for (int sample = rowSamples_[y]; sample < samples; ++sample) addSample(x, y, sample);
                              }
                          }
                      });
    std::fill(rowSamples_.begin() + firstRow, rowSamples_.begin() + endRow, samples);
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
        const Pixel& pixel = pixels_[i];
        const auto count = static_cast<float>(std::max(rowSamples_[i / size_.width], 1));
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
