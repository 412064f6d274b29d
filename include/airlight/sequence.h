// Finished pictures in any quality: one, or the frames of an animation, as numbered pictures or as a video.
#pragma once

#include <airlight/assets.h>
#include <airlight/device.h>
#include <airlight/picture.h>

namespace airlight {

/// At `render.frame`, as `airlight render` makes it. Unlike Renderer::render(), it takes the quality `reference` too,
/// and gives an animated scene the steadied exposure that this frame has in a sequence.
Result<Picture> renderPicture(const Scene& scene, Warnings& warnings, PictureContent content = PictureContent::Display,
                              const DeviceOptions& device = {}, const Assets& assets = {},
                              const Progress& progress = {});

/// "12", "1-240", "1-240x2", or several of those between commas. The result is in order, with each frame once.
Result<std::vector<int>> parseFrames(std::string_view text);

struct SequenceOptions {
    std::vector<int> frames{};

    /// An .mp4 or .gif; or a picture, whose frame goes in place of #### or %04d, or else before its extension.
    std::filesystem::path output{};

    bool layers = false;
    DeviceOptions device{};

    /// Draws on each picture before it is saved, and is given its scene. A frame is kept only if `retouchName` was the
    /// same.
    std::function<void(Picture&, const Scene&)> retouch{};
    std::string retouchName{};

    /// More files not to write over, such as the scene's own.
    std::vector<std::filesystem::path> inputs{};
};

struct SequenceReport {
    std::vector<std::filesystem::path> files{};
    int rendered = 0, kept = 0;
    Warnings warnings{};
};

/// Each frame is the same as when it is rendered alone. Frames that an earlier run made of this very scene are kept, so
/// a run that was stopped resumes. Those of another scene are replaced one by one, or set aside if they are not asked
/// for. A frame that someone has changed is never lost. It refuses to write over a file that the scene reads, or where
/// another job is writing.
Result<SequenceReport> renderSequence(const Scene& scene, const SequenceOptions& options, const Assets& assets = {},
                                      const Progress& progress = {});

}  // namespace airlight
