// Finished pictures of one scene in any quality, from the device or from the path tracer.
#pragma once

#include <airlight/renderer.h>
#include <airlight/sequence.h>

#include "scene/timeline.h"
#include "sequence/labels.h"
#include "sequence/steady_exposure.h"

namespace airlight {

class StillMaker {
public:
    StillMaker(Scene scene, Assets assets, DeviceOptions device);
    StillMaker(const StillMaker&) = delete;
    StillMaker& operator=(const StillMaker&) = delete;

    /// The device and its meshes stay, and so does what was metered if only `render.frame` differs.
    void setScene(Scene scene);

    Still make(int frame, PictureContent content, const Progress& progress);

private:
    Still render(const Scene& scene, PictureContent content, const Progress& progress);
    Still renderWithLights(const Scene& scene, PictureContent content, const Progress& progress);
    double meter(int frame);

    Scene scene_;
    Timeline timeline_{Scene{}};
    Assets assets_;
    DeviceOptions device_;
    std::optional<Renderer> renderer_;
    std::optional<SteadyExposure> exposure_;
    Progress whileMetering_;
    Labeller labeller_;
};

/// The scene at a frame, with the keyframes that a StillMaker needs for it. These are the same over hundreds of frames,
/// so that what it has metered stays.
Scene sceneForFrame(const Timeline& timeline, int frame);

/// At the scene's own frame.
inline Still renderStill(const Scene& scene, const Assets& assets, const DeviceOptions& device, PictureContent content,
                         const Progress& progress) {
    return StillMaker(scene, assets, device).make(scene.render.frame, content, progress);
}

}  // namespace airlight
