#include <airlight/sequence.h>

#include "core/failure.h"
#include "sequence/still_maker.h"

namespace airlight {

Result<Picture> renderPicture(const Scene& scene, Warnings& warnings, PictureContent content,
                              const DeviceOptions& device, const Assets& assets, const Progress& progress) {
    return capture([&] {
        Still still = renderStill(scene, assets, device, content, progress);
        if (!still.finished) fail(ErrorCode::Cancelled, "the render was cancelled");
        warnings.insert(warnings.end(), still.warnings.begin(), still.warnings.end());
        return std::move(still.picture);
    });
}

Result<Still> makeStill(const Scene& scene, PictureContent content, const DeviceOptions& device, const Assets& assets,
                        const Progress& progress) {
    return capture([&] { return renderStill(scene, assets, device, content, progress); });
}

Studio::Studio(const DeviceOptions& device, const Assets& assets)
    : maker_(std::make_shared<StillMaker>(Scene{}, assets, device)) {}

Result<Still> Studio::make(const Scene& scene, PictureContent content, const Progress& progress) {
    return capture([&] {
        maker_->setScene(scene);
        return maker_->make(scene.render.frame, content, progress);
    });
}

}  // namespace airlight
