// Finished pictures in any quality: one, the frames of an animation as pictures or a video, or a sweep of values.
#pragma once

#include <airlight/assets.h>
#include <airlight/device.h>
#include <airlight/farm.h>
#include <airlight/picture.h>

namespace airlight {

/// At `render.frame`, as `airlight render` makes it. Unlike Renderer::render(), it takes the quality `reference` too,
/// and gives an animated scene the steadied exposure that this frame has in a sequence.
Result<Picture> renderPicture(const Scene& scene, Warnings& warnings, PictureContent content = PictureContent::Display,
                              const DeviceOptions& device = {}, const Assets& assets = {},
                              const Progress& progress = {});

struct Still {
    Picture picture{};
    int samples = 0;
    std::string device{};
    std::optional<double> noise{};  ///< Of the reference.
    bool finished = true;           ///< A reference that is stopped gives what it has.
    Warnings warnings{};
};

/// As renderPicture(), and says how it was made.
Result<Still> makeStill(const Scene& scene, PictureContent content = PictureContent::Display,
                        const DeviceOptions& device = {}, const Assets& assets = {}, const Progress& progress = {});

class StillMaker;

/// Makes stills one after another, and keeps its device and what is on it between them. One thread may use it at a
/// time.
class Studio {
public:
    explicit Studio(const DeviceOptions& device = {}, const Assets& assets = {});

    /// As makeStill().
    Result<Still> make(const Scene& scene, PictureContent content = PictureContent::Display,
                       const Progress& progress = {});

private:
    std::shared_ptr<StillMaker> maker_;
};

/// Draws the sun gizmo and its readout on the `display` of that scene's picture.
Result<void> drawSunGizmo(Picture& picture, const Scene& scene, const Assets& assets);

/// Whether it is named as an .mp4 or a .gif.
bool isVideo(const std::filesystem::path& file);

/// "12", "1-240", "1-240x2", or several of those between commas. The result is in order, with each frame once.
Result<std::vector<int>> parseFrames(std::string_view text);

/// Makes a sweep draw its values, and not go through every combination.
struct RandomSweep {
    int count = 1;  ///< Of pictures. Those of a smaller count are the first of a larger one.
    std::uint64_t seed = 0;
};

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

    std::vector<std::filesystem::path> moreOutputs{};  ///< These get the same pictures, from one render.
    bool sunGizmo = false;                             ///< As drawSunGizmo(), after any `retouch`.

    /// Gets a task for each picture that is not yet done. Its workers can draw the gizmo, but cannot `retouch`.
    Scheduler scheduler{};

    std::optional<RandomSweep> random{};  ///< Only renderSweep() reads it.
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

/// A scene key or "preset", and values for it as `--set` takes them. In a random sweep, each picture picks one of
/// them, which may be a range to draw from: "LOW..HIGH" evenly, or "LOW..HIGH:log" evenly in the logarithm.
struct SweepAxis {
    std::string key{};
    std::vector<std::string> values{};
};

/// "KEY=V1,V2". A vector stands in brackets.
Result<SweepAxis> readSweepAxis(std::string_view text);

struct SweepReport : SequenceReport {
    std::filesystem::path manifest{};  ///< JSON, which gives each file's values.
};

/// Renders every combination, numbered from 1 with the last axis changing fastest, or `options.random`. It resumes as a
/// sequence does. `options.frames` is not read.
Result<SweepReport> renderSweep(const Scene& scene, const std::vector<SweepAxis>& axes, const SequenceOptions& options,
                                const Assets& assets = {}, const Progress& progress = {});

}  // namespace airlight
