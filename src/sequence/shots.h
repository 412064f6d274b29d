// Pictures that are rendered into the bytes of their files, by this process or by a farm.
#pragma once

#include <memory>

#include "core/farm.h"
#include "sequence/fingerprint.h"
#include "sequence/still_maker.h"

namespace airlight {

/// Draws on a picture before it is encoded.
using Retouch = std::function<void(Picture&, const Scene&)>;

struct TakenShot {
    std::vector<std::string> files;  ///< The bytes of each format.
    Warnings warnings;
};

struct Shots {
    std::size_t count = 0;
    std::function<Scene(std::size_t)> sceneAt;  ///< With its `render.frame`.

    /// Takes each once, in any order.
    std::function<void(std::size_t, const TakenShot&)> keep;

    std::vector<std::string> formats;  ///< Names with the extensions of the files.
    PictureContent content = PictureContent::Display;
    DeviceOptions device;
    Retouch retouch;
    std::string retouchName;  ///< Stands for `retouch` on a farm.
};

/// With an empty farm they are taken here, in order. `progress` stops the work by throwing.
void takeShots(const Shots& shots, const Assets& assets, const std::function<void(double)>& progress, const Farm& farm);

/// The farm's end of takeShots(). It keeps its device and meshes between the tasks of one run.
/// One thread may use it at a time.
class ShotWorker {
public:
    using NamedRetouch = std::function<void(const std::string& name, Picture&, const Scene&, const Assets&)>;

    explicit ShotWorker(NamedRetouch retouch = {}) : retouch_(std::move(retouch)) {}

    /// A failure is an answer too.
    std::string answer(std::string_view task);

private:
    TakenShot take(std::string_view task);

    NamedRetouch retouch_;
    std::string run_;
    Assets assets_;
    InputDigests inputs_;
    std::unique_ptr<StillMaker> maker_;
};

}  // namespace airlight
