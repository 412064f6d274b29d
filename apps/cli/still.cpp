#include "still.h"

#include <airlight/reference.h>

#include "core/failure.h"

namespace airlight::cli {

Still renderStill(const Scene& scene, const Assets& assets, const DeviceOptions& device, PictureContent content,
                  const Renderer::Progress& progress) {
    if (scene.render.quality != Quality::Reference) {
        Renderer renderer = unwrap(Renderer::create(device, assets));
        return {unwrap(renderer.render(scene, content, progress)), renderer.samplesDone(), renderer.device().name, {}};
    }
    Reference reference = unwrap(Reference::create(scene, assets));
    Still still{unwrap(reference.render(content, progress)), reference.samplesDone(), "the path tracer",
                reference.noise(), reference.finished()};
    if (still.samples == 0)
        fail(ErrorCode::Cancelled, "the render was cancelled before it had a sample in every pixel");
    return still;
}

}  // namespace airlight::cli
