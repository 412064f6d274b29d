#include <airlight/photo.h>

#include "core/failure.h"
#include "photo/darkroom.h"

namespace airlight {

struct PhotoFogger::State {
    Darkroom darkroom;
};

PhotoFogger::PhotoFogger(const Assets& assets, const DeviceOptions& device)
    : state_(std::make_unique<State>(State{{assets, device}})) {}
PhotoFogger::PhotoFogger(PhotoFogger&&) noexcept = default;
PhotoFogger& PhotoFogger::operator=(PhotoFogger&&) noexcept = default;
PhotoFogger::~PhotoFogger() = default;

Result<FoggedPhoto> PhotoFogger::apply(const Photo& photo, const PhotoFogOptions& options) {
    return capture([&] {
        Darkroom& darkroom = state_->darkroom;
        FoggedPhoto result{.pixels = {.type = photo.color.type}};
        darkroom.prepare(photo, false, {}, options, result.warnings);
        darkroom.fog(options, {darkroom.photoIsLinear()}, result.pixels, result.warnings);
        result.airlight = darkroom.airlight();
        if (options.layers) {
            result.transmittance = darkroom.transmittanceRgb();
            result.depth = darkroom.depthMetres();
        }
        return result;
    });
}

}  // namespace airlight
