#include <airlight/photo.h>

#include "core/failure.h"
#include "photo/compositor.h"

namespace airlight {

struct PhotoFogger::State {
    FogCompositor compositor;
};

PhotoFogger::PhotoFogger(const Assets& assets, const DeviceOptions& device)
    : state_(std::make_unique<State>(State{{assets, device}})) {}
PhotoFogger::PhotoFogger(PhotoFogger&&) noexcept = default;
PhotoFogger& PhotoFogger::operator=(PhotoFogger&&) noexcept = default;
PhotoFogger::~PhotoFogger() = default;

Result<FoggedPhoto> PhotoFogger::apply(const Photo& photo, const PhotoFogOptions& options) {
    return capture([&] {
        FogCompositor& compositor = state_->compositor;
        FoggedPhoto result{.pixels = {.type = photo.color.type}};
        compositor.prepare(photo, false, {}, options, result.warnings);
        compositor.fog(options, {compositor.photoIsLinear()}, result.pixels, result.warnings);
        result.airlight = compositor.airlight();
        if (options.layers) {
            result.transmittance = compositor.transmittanceRgb();
            result.depth = compositor.depthMetres();
        }
        return result;
    });
}

}  // namespace airlight
