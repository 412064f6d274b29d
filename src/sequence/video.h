// MP4 and GIF, through the ffmpeg program.
#pragma once

#include <airlight/sequence.h>

#include <filesystem>
#include <span>

#include "files/output.h"

namespace airlight {

/// Fails now if ffmpeg cannot be run, before frames are rendered for it.
void requireFfmpeg();

/// Adds a video to the next commit. `workFolder` holds FRAME.png for each frame. A frame lasts until the next one's
/// time.
void writeVideo(Outputs& outputs, const std::filesystem::path& workFolder, std::span<const int> frames, double fps,
                const std::filesystem::path& output);

}  // namespace airlight
