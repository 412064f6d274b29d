// The files of a sequence. A hidden folder beside them has a stamp for each: what it was made of, and its own digest.
#pragma once

#include <airlight/picture.h>

#include <optional>

#include "files/output.h"

namespace airlight {

enum class FrameState : std::uint8_t {
    Missing,    ///< Or damaged, or a file that no run made.
    Older,      ///< Made of another scene.
    Current,    ///< Made of this scene.
    Retouched,  ///< Made of this scene, and changed since by someone else.
};

class FrameStore {
public:
    /// A video's frames wait in the hidden folder.
    FrameStore(std::filesystem::path output, std::string scenePrint);

    const std::filesystem::path& output() const { return output_; }
    const std::filesystem::path& folder() const { return folder_; }
    std::filesystem::path fileOf(int frame) const;

    /// Keeps other jobs from the video, or from all the frames, however their pattern is spelt.
    void claim(Outputs& outputs) const;

    /// A hidden store, for frames that must not show until all are made.
    FrameStore pending() const;

    FrameState stateOf(int frame, const std::string& framePrint) const;

    /// Adds a frame and its stamp to the next commit. A file in its place that is not as a run left it is set aside.
    void write(Outputs& outputs, int frame, const std::string& framePrint, std::string_view bytes,
               Warnings& warnings) const;

    /// Adds to the next commit that the frames of other scenes are set aside, but for those in `spared`, which is
    /// sorted.
    void setOlderAside(Outputs& outputs, std::span<const int> spared, Warnings& warnings) const;

private:
    struct Stamp {
        std::string scene, frame, file;
    };

    std::filesystem::path stampFileOf(int frame) const;
    std::filesystem::path asideFolder() const { return output_.parent_path() / "older-frames"; }
    std::optional<Stamp> stampOf(int frame) const;

    std::filesystem::path output_, folder_;
    std::string scenePrint_;
};

}  // namespace airlight
