// Preloaded into a program, this strikes at one step of its writing. AIRLIGHT_FAULT is "kill N", "interrupt N" or
// "full N", for the Nth step under a folder named "out". It says "fault struck" on stderr.
#include <dlfcn.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

struct DiskFault {
    DiskFault() {
        const char* text = std::getenv("AIRLIGHT_FAULT");
        if (text == nullptr) return;
        const std::string words = text;
        kind = words.substr(0, words.find(' '));
        step = std::stoi(words.substr(kind.size()));
        // It is not for the programs that this one starts.
        unsetenv("AIRLIGHT_FAULT");
    }

    std::string kind;
    int step = 0;
    std::atomic<int> steps = 0;
} diskFault;

/// Ctrl+C strikes as each file is flushed, a kill at each rename too, and a full disk at every step.
enum class Step { TakesRoom, Flushes, Renames };

/// Whether the call is to fail. A disk that has filled stays full, but can still rename.
bool failsAt(Step step, const std::string& path) {
    const bool full = diskFault.kind == "full";
    const bool counts = full || step == Step::Flushes || (step == Step::Renames && diskFault.kind == "kill");
    if (diskFault.step == 0 || !counts || ("/" + path).find("/out/") == std::string::npos) return false;
    const int count = ++diskFault.steps;
    if (count == diskFault.step) {
        constexpr std::string_view said = "fault struck\n";
        syscall(SYS_write, STDERR_FILENO, said.data(), said.size());
        if (!full) std::raise(diskFault.kind == "kill" ? SIGKILL : SIGINT);
    }
    if (!full || count < diskFault.step || (count > diskFault.step && step == Step::Renames)) return false;
    errno = ENOSPC;
    return true;
}

std::string pathOf(int descriptor) {
    if (diskFault.step == 0) return {};
    std::array<char, 4096> path{};
    const std::string link = "/proc/self/fd/" + std::to_string(descriptor);
    return readlink(link.c_str(), path.data(), path.size() - 1) > 0 ? path.data() : "";
}

template <class Function>
Function* next(Function* /*ours*/, const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

ssize_t write(int descriptor, const void* bytes, size_t count) {
    return failsAt(Step::TakesRoom, pathOf(descriptor)) ? -1 : next(write, "write")(descriptor, bytes, count);
}

ssize_t writev(int descriptor, const iovec* parts, int count) {
    return failsAt(Step::TakesRoom, pathOf(descriptor)) ? -1 : next(writev, "writev")(descriptor, parts, count);
}

int fsync(int descriptor) { return failsAt(Step::Flushes, pathOf(descriptor)) ? -1 : next(fsync, "fsync")(descriptor); }

int mkdir(const char* path, mode_t mode) noexcept {
    return access(path, F_OK) != 0 && failsAt(Step::TakesRoom, path) ? -1 : next(mkdir, "mkdir")(path, mode);
}

int link(const char* from, const char* to) noexcept {
    return failsAt(Step::TakesRoom, to) ? -1 : next(link, "link")(from, to);
}

int symlink(const char* from, const char* to) noexcept {
    return failsAt(Step::TakesRoom, to) ? -1 : next(symlink, "symlink")(from, to);
}

int rename(const char* from, const char* to) noexcept {
    return failsAt(Step::Renames, to) ? -1 : next(rename, "rename")(from, to);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
