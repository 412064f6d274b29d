// Takes the noise out of a picture, with Open Image Denoise where it is installed and else with the built-in filter.
#pragma once

#include <airlight/picture.h>

#include "reference/open_image_denoise.h"

namespace airlight::reference {

class Denoiser {
public:
    std::string name() const { return library_ ? library_->name() : "the built-in filter"; }

    /// Keeps the radiance as `raw`, and scales the layers that sum to it. `noisy` is of the same picture.
    void denoise(Picture& picture, const NoisyPicture& noisy) const;

private:
    std::optional<OpenImageDenoise> library_ = OpenImageDenoise::find();
};

}  // namespace airlight::reference
