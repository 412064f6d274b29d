// The scene keys that a host may set.
#pragma once

#include <functional>

#include "core/field.h"
#include "render/context/frame_params.h"

namespace airlight {

class HostKeys {
public:
    void set(std::string_view key, const std::function<Value(const Field&)>& valueFor);
    void remove(std::string_view table);
    void setVolume(std::size_t fog, std::shared_ptr<const DensityGrid> grid);

    /// With the quality, sky, beams and fogs.
    FrameParams paramsAt(double seconds) const;

    const Scene& scene() const { return scene_; }

private:
    Scene scene_{.render = {.quality = Quality::Realtime}, .sun = Sun{}};
    std::vector<std::shared_ptr<const DensityGrid>> volumes_;
};

}  // namespace airlight
