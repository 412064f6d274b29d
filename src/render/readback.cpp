#include "render/readback.h"

#include <cstring>

namespace airlight {
namespace {

gpu::Buffer download(gpu::Host& host, const gpu::ImageId& id, std::size_t texelBytes) {
    const gpu::Image& image = id.resource->image;
    const gpu::ImageSpec& spec = image.spec();
    gpu::Buffer buffer(host.device(), texelBytes * spec.width * spec.height * spec.depth, gpu::Memory::Readback);
    host.run([&](gpu::Recorder& recorder) { recorder.copy(image, buffer.range()); });
    return buffer;
}

class FloatImage {
public:
    FloatImage(gpu::Host& host, const gpu::ImageId& image, Size wanted)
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

void readLayers(gpu::Host& host, const FrameImages& images, Picture& picture) {
    readFogLayers(host, images.composed, picture);
    const FloatImage surfaces(host, images.shaded.layers, picture.size);
    picture.normal = surfaces.channels(Shaded::Normal, 0, 3);
    picture.albedo = surfaces.channels(Shaded::Albedo, 0, 3);
}

}  // namespace

void readFogLayers(gpu::Host& host, const Composed& composed, Picture& picture) {
    const FloatImage layers(host, composed.layers, picture.size);
    picture.transmittance = layers.channels(Composed::Transmittance, 0, 3);
    picture.depth = layers.channels(Composed::Transmittance, 3, 1);
    picture.inscatter = layers.channels(Composed::Inscatter, 0, 3);
    picture.surface = layers.channels(Composed::WeightedSurface, 0, 3);
    for (std::size_t i = 0; i < picture.surface.size(); ++i) picture.surface[i] /= picture.transmittance[i];
    for (float& depth : picture.depth)
        depth = depth < shared::skyDistance ? depth : std::numeric_limits<float>::infinity();
}

Picture readPicture(gpu::Host& host, const FrameImages& images, const gpu::ImageId& display, const Metered& metered,
                    PictureContent content) {
    Picture picture{.size = {display.spec().width, display.spec().height}, .ev100 = metered.ev100()};
    picture.display.resize(std::size_t{4} * picture.size.width * picture.size.height);
    std::memcpy(picture.display.data(), download(host, display, 4).data(), picture.display.size());
    if (content >= PictureContent::Radiance) {
        picture.radiance = FloatImage(host, images.radiance, picture.size).channels(0, 0, 4);
    }
    if (content == PictureContent::Layers) readLayers(host, images, picture);
    return picture;
}

}  // namespace airlight
