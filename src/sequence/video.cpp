#include "sequence/video.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>
#include <numeric>
#include <random>

#include "core/failure.h"
#include "core/files.h"
#include "core/text.h"

namespace airlight {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failToRunFfmpeg(int error) {
    throw Failure({.code = ErrorCode::Output,
                   .message = "cannot run ffmpeg: " + std::generic_category().message(error),
                   .remedy = "Install it, or render numbered pictures"});
}

/// Reads a pipe to its end, and keeps the start.
std::string drainPipe(int descriptor) {
    constexpr std::size_t mostKept = 400;
    std::string text;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 1; count > 0 || (count < 0 && errno == EINTR);) {
        count = read(descriptor, buffer.data(), buffer.size());
        if (count > 0) text.append(buffer.data(), std::min(static_cast<std::size_t>(count), mostKept - text.size()));
    }
    return text;
}

/// It runs inside the folder, so no name that a user chose is among its arguments.
void runFfmpeg(const fs::path& folder, const std::string& words) {
    // Without -xerror, it exits with 0 even if it could not write the end of the file.
    std::vector<std::string> arguments = split("ffmpeg -nostdin -y -xerror -loglevel error " + words, ' ');
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(), [](std::string& word) { return word.data(); });
    // A log file would lose the reason if the disk is full.
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) failToRunFfmpeg(errno);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t process = 0;
    const int error = posix_spawnp(&process, "ffmpeg", &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    const std::string said = drainPipe(ends[0]);
    close(ends[0]);
    if (error != 0) failToRunFfmpeg(error);
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    if (status == 0) return;
    // A terminal sends Ctrl+C to ffmpeg too, which then exits with 255 and says nothing.
    if (WIFSIGNALED(status) ? WTERMSIG(status) == SIGINT : WEXITSTATUS(status) == 255 && said.empty())
        fail(ErrorCode::Cancelled, "the video was cancelled; the same command resumes it");
    fail(ErrorCode::Output, "ffmpeg failed, and the frames are kept in {}: {}", folder.string(), trimmed(said));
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
