// Intel's Open Image Denoise 2 on the CPU. Debian 12 lacks it, so it is loaded at run time, by its C interface.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "reference/noisy_picture.h"

namespace airlight::reference {

class OpenImageDenoise {
public:
    /// Unset if it is not installed, or if AIRLIGHT_OIDN is "none". Fails if that names a file which does not work.
    static std::optional<OpenImageDenoise> find();

    /// With its version.
    std::string name() const;

    /// Each pixel's `behind` + `inscatter`.
    std::vector<glm::vec3> filtered(const NoisyPicture& picture) const;

private:
    explicit OpenImageDenoise(const std::string& file);

    template <class Returned = void, class... Arguments>
    Returned call(const char* function, Arguments... arguments) const;
    void check() const;

    void* library_;  ///< Never closed, as its threads outlive a device.
    std::shared_ptr<void> device_;
};

}  // namespace airlight::reference
