// MP4 and GIF, through the ffmpeg program.
#pragma once

#include <filesystem>
#include <span>

namespace airlight {

bool isVideo(const std::filesystem::path& file);

/// Fails now if ffmpeg cannot be run, before frames are rendered for it.
void requireFfmpeg(const std::filesystem::path& workFolder);

/// `workFolder` holds FRAME.png for each frame. A frame lasts until the next one's time.
void encodeVideo(const std::filesystem::path& workFolder, std::span<const int> frames, double fps,
                 const std::filesystem::path& output);

}  // namespace airlight
