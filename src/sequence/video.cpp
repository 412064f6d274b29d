#include "sequence/video.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "core/failure.h"
#include "core/text.h"
#include "files/files.h"
#include "platform.h"

namespace airlight {
namespace {

namespace fs = std::filesystem;

/// It runs inside the folder, so no name that a user chose is among its arguments.
void runFfmpeg(const fs::path& folder, const std::string& words) {
    constexpr std::size_t mostBytesKept = 400;
    platform::ProgramEnd end;
    try {
        // Without -xerror, it exits with 0 even if it could not write the end of the file.
        end = platform::runProgram(split("ffmpeg -nostdin -y -xerror -loglevel error " + words, ' '), folder,
                                   mostBytesKept);
    } catch (const std::system_error& error) {
        throw Failure({.code = ErrorCode::Output,
                       .message = "cannot run ffmpeg: " + error.code().message(),
                       .remedy = "Install it, or render numbered pictures"});
    }
    if (end.status == 0) return;
    // A terminal sends Ctrl+C to ffmpeg too, which then exits with 255 and says nothing.
    if (end.interrupted || (end.status == 255 && end.said.empty()))
        fail(ErrorCode::Cancelled, "the video was cancelled; the same command resumes it");
    fail(ErrorCode::Output, "ffmpeg failed, and the frames are kept in {}: {}", folder.string(), trimmed(end.said));
}

/// The frame to show at each tick, and the ticks in a second.
struct Playlist {
    std::vector<int> frames;
    double rate;
};

Playlist playlistOf(std::span<const int> frames, double fps, double highestRate) {
    int stride = 0;
    for (const int frame : frames) stride = std::gcd(stride, frame - frames.front());
    stride = std::max(stride, 1);
    const double framesPerTick = std::max<double>(stride, fps / highestRate);
    const long ticks = std::max(std::lround((frames.back() - frames.front() + stride) / framesPerTick), 1L);
    Playlist list{.rate = fps / framesPerTick};
    for (long tick = 0; tick < ticks; ++tick)
        list.frames.push_back(*(std::ranges::upper_bound(frames, frames.front() + ((tick + 0.5) * framesPerTick)) - 1));
    return list;
}

}  // namespace

bool isVideo(const fs::path& file) { return extensionOf(file) == ".mp4" || extensionOf(file) == ".gif"; }

void requireFfmpeg() { runFfmpeg("/", "-version"); }

void writeVideo(Outputs& outputs, const fs::path& workFolder, std::span<const int> frames, double fps,
                const fs::path& output) {
    // A GIF counts in hundredths of a second, and viewers stretch a delay of under two to ten.
    constexpr double highestGifRate = 50;
    const bool gif = extensionOf(output) == ".gif";
    const Playlist playlist = playlistOf(frames, fps, gif ? highestGifRate : fps);
    std::string list;
    for (const int frame : playlist.frames) list += fmt::format("file {}.png\n", frame);
    // Another process of this job may be encoding too.
    const std::string stem = fmt::format("video-{:08x}", std::random_device()());
    writeFileAtomically(workFolder / (stem + ".txt"), list);
    // H.264 needs even sides. An ordered dither stays still from frame to frame.
    const std::string_view coding =
        gif ? "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4"
            : "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p -c:v libx264 -crf 17 "
              "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -movflags +faststart";
    const std::string made = stem + extensionOf(output);
    const Result<void> done = capture([&] {
        runFfmpeg(workFolder, fmt::format("-r {:f} -f concat -i {}.txt {} {}", playlist.rate, stem, coding, made));
        outputs.copy(workFolder / made, output);
    });
    std::error_code harmless;
    fs::remove(workFolder / made, harmless);
    unwrap(done);
}

}  // namespace airlight
