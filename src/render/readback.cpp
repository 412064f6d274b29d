#include "render/readback.h"

#include <cstring>

namespace airlight {
namespace {

gpu::Buffer download(gpu::Host& host, const gpu::Image& image, std::size_t texelBytes) {
    const gpu::ImageSpec& spec = image.spec();
    gpu::Buffer buffer(host.device(), texelBytes * spec.width * spec.height * spec.depth, gpu::Memory::Readback);
    host.run([&](gpu::Recorder& recorder) { recorder.copy(image, buffer.range()); });
    return buffer;
}

class FloatImage {
public:
    FloatImage(gpu::Host& host, const gpu::Image& image, Size wanted)
        : spec_(image.spec()), wanted_(wanted), texels_(download(host, image, sizeof(glm::vec4))) {}

    std::vector<float> channels(std::size_t layer, std::size_t first, std::size_t count) const {
        std::vector<float> values(count * wanted_.width * wanted_.height);
        float* out = values.data();
        for (std::int64_t y = 0; y < wanted_.height; ++y) {
            const std::size_t row = (layer * spec_.height) + ((2 * y + 1) * spec_.height / wanted_.height / 2);
            for (std::int64_t x = 0; x < wanted_.width; ++x, out += count) {
                const std::size_t texel = (row * spec_.width) + ((2 * x + 1) * spec_.width / wanted_.width / 2);
                std::memcpy(out, texels_.data() + (((4 * texel) + first) * sizeof(float)), count * sizeof(float));
            }
        }
        return values;
    }

private:
    gpu::ImageSpec spec_;
    Size wanted_;
    gpu::Buffer texels_;
};

void readLayers(gpu::Host& host, const Passes& passes, Picture& picture) {
    readVeil(host, passes.fog, picture);
    const FloatImage surfaces(host, passes.shading.layers(), picture.size);
    picture.normal = surfaces.channels(ShadingPass::Normal, 0, 3);
    picture.albedo = surfaces.channels(ShadingPass::Albedo, 0, 3);
}

}  // namespace

void readVeil(gpu::Host& host, const FogPass& fog, Picture& picture) {
    const FloatImage veil(host, fog.layers(), picture.size);
    picture.transmittance = veil.channels(FogPass::Transmittance, 0, 3);
    picture.depth = veil.channels(FogPass::Transmittance, 3, 1);
    picture.inscatter = veil.channels(FogPass::Inscatter, 0, 3);
    picture.surface = veil.channels(FogPass::WeightedSurface, 0, 3);
    for (std::size_t i = 0; i < picture.surface.size(); ++i) picture.surface[i] /= picture.transmittance[i];
    for (float& depth : picture.depth)
        depth = depth < shared::skyDistance ? depth : std::numeric_limits<float>::infinity();
}

Picture readPicture(gpu::Host& host, const Passes& passes, PictureContent content) {
    const gpu::Image& display = passes.post.display();
    Picture picture{.size = {display.spec().width, display.spec().height}, .ev100 = passes.post.ev100()};
    picture.display.resize(std::size_t{4} * picture.size.width * picture.size.height);
    std::memcpy(picture.display.data(), download(host, display, 4).data(), picture.display.size());
    if (content >= PictureContent::Radiance) {
        picture.radiance = FloatImage(host, passes.fog.radiance(), picture.size).channels(0, 0, 4);
    }
    if (content == PictureContent::Layers) readLayers(host, passes, picture);
    return picture;
}

}  // namespace airlight
