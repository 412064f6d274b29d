#include "render/prepared_world.h"
#include <airlight/scene_file.h>
#include "assets/moment.h"
#include "render/frame.h"

namespace airlight {

PreparedWorld prepareWorld(const Scene& source, AssetLibrary& library) {
    const auto prepare = [&] {
        unwrap(validate(source));
        const Scene scene = freeze(source, library);
        PreparedWorld prepared{.quality = scene.render.quality};
        World& world = prepared.world;
        world.update(scene, library);
        // A cache is the same for every class of device.
        const PictureParams picture = pictureParamsOf(scene, world, PictureContent::Display, DeviceClass::Gpu);
        if (const FrameParams& params = picture.batches.front().params; params.usesCache) {
            auto traced = std::make_shared<TracedGeometry>(world.geometry(), world.generation(), nullptr);
            prepared.cache = std::make_shared<BuiltCache>(CacheInputs(params, std::move(traced)));
        }
        return prepared;
    };
    return capture(prepare).value_or(PreparedWorld{});
}

}  // namespace airlight
