#include "reference/denoiser.h"

#include "reference/wavelet_filter.h"

namespace airlight::reference {

void Denoiser::denoise(Picture& picture, const NoisyPicture& noisy) const {
    const std::vector<glm::vec3> filtered = library_ ? library_->filtered(noisy) : waveletFiltered(noisy);
    for (std::size_t i = 0; i < filtered.size(); ++i) {
        for (int channel = 0; channel < 3; ++channel) {
            float& light = picture.radiance[(4 * i) + channel];
            const float raw = picture.raw.emplace_back(light);
            light = glm::max(filtered[i][channel], 0.0F) + noisy.pixels[i].sources[channel];
            if (picture.surface.empty()) continue;
            float& surface = picture.surface[(3 * i) + channel];
            float& inscatter = picture.inscatter[(3 * i) + channel];
            const float through = picture.transmittance[(3 * i) + channel];
            if (raw > 0) {
                surface = surface / raw * light;
                inscatter = inscatter / raw * light;
            } else {
                surface = light;
                inscatter = light * glm::max(1 - through, 0.0F);
            }
        }
    }
}

}  // namespace airlight::reference
