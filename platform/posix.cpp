#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>
#include <utility>

#include "platform.h"

namespace airlight::platform {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throwError(int error) { throw std::system_error(error, std::generic_category()); }

/// The user's own results come first, and a write past the limit of a file's size would end the process.
bool hasRoomFor(const char* folder, std::size_t bytes) {
    constexpr std::size_t spared = std::size_t{1} << 30U;
    std::error_code error;
    const std::uintmax_t available = fs::space(folder, error).available;
    rlimit limit{};
    return !error && available > bytes + spared && getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur >= bytes;
}

/// Reads a pipe to its end, and keeps the start.
std::string drainPipe(int descriptor, std::size_t mostKept) {
    std::string text;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 1; count > 0 || (count < 0 && errno == EINTR);) {
        count = read(descriptor, buffer.data(), buffer.size());
        if (count > 0) text.append(buffer.data(), std::min(static_cast<std::size_t>(count), mostKept - text.size()));
    }
    return text;
}

struct flock rangeOf(short type, off_t start, off_t length) {
    return {.l_type = type, .l_whence = SEEK_SET, .l_start = start, .l_len = length};
}

}  // namespace

std::optional<FileStatus> statusOf(const fs::path& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) return std::nullopt;
    return FileStatus{status.st_dev, status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

void requireWriteAccess(const fs::path& file) {
    if (access(file.c_str(), W_OK) != 0) throwError(errno);
}

void flushToDisk(const fs::path& file) {
    const int descriptor = open(file.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) throwError(errno);
    const int error = fsync(descriptor) == 0 ? 0 : errno;
    close(descriptor);
    if (error != 0) throwError(error);
}

LockFile::LockFile(const fs::path& file, Opening opening) {
    const int flags = std::array{O_RDONLY, O_RDWR, O_RDWR | O_CREAT}.at(static_cast<std::size_t>(opening));
    descriptor_ = open(file.c_str(), flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666);
    if (opening != Opening::Create) return;
    if (descriptor_ < 0) throwError(errno);
    // Other users of a shared folder must be able to take it, whatever the umask.
    if (struct stat made{}; fstat(descriptor_, &made) == 0 && made.st_nlink == 1) fchmod(descriptor_, 0666);
}

LockFile::LockFile(LockFile&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}

LockFile& LockFile::operator=(LockFile&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
}

LockFile::~LockFile() {
    if (isOpen()) close(descriptor_);
}

void LockFile::set(Lock lock, std::int64_t start, std::int64_t length) const {
    constexpr std::array<short, 3> types{F_UNLCK, F_RDLCK, F_WRLCK};
    struct flock range = rangeOf(types.at(static_cast<std::size_t>(lock)), start, length);
    while (fcntl(descriptor_, F_OFD_SETLKW, &range) != 0 && errno == EINTR) {
    }
}

bool LockFile::tryExclusive(std::int64_t byte) const {
    struct flock range = rangeOf(F_WRLCK, byte, 1);
    return fcntl(descriptor_, F_OFD_SETLK, &range) == 0;
}

std::optional<bool> LockFile::isLocked(std::int64_t start, std::int64_t length) const {
    struct flock range = rangeOf(F_WRLCK, start, length);
    if (fcntl(descriptor_, F_OFD_GETLK, &range) != 0) return std::nullopt;
    return range.l_type != F_UNLCK;
}

bool LockFile::isNamed(const fs::path& file) const {
    const std::optional<FileStatus> named = statusOf(file);
    struct stat opened{};
    return named && fstat(descriptor_, &opened) == 0 && named->inode == opened.st_ino;
}

std::shared_ptr<void> mappedCopyOf(std::span<const std::byte> bytes) {
    const char* chosen = secure_getenv("TMPDIR");
    // Not /tmp, which is often in memory itself.
    const char* folder = chosen != nullptr && *chosen != '\0' ? chosen : "/var/tmp";
    const int file = hasRoomFor(folder, bytes.size()) ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600) : -1;
    if (file < 0) return nullptr;
    const bool written = std::cmp_equal(write(file, bytes.data(), bytes.size()), bytes.size());
    void* address = written ? mmap(nullptr, bytes.size(), PROT_READ, MAP_SHARED, file, 0) : MAP_FAILED;
    close(file);
    if (address == MAP_FAILED) return nullptr;
    return {address, [size = bytes.size()](void* start) { munmap(start, size); }};
}

void evict(void* mapped, std::size_t bytes) { madvise(mapped, bytes, MADV_DONTNEED); }

ProgramEnd runProgram(std::vector<std::string> words, const fs::path& folder, std::size_t mostBytesKept) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    // A log file would lose the reason if the disk is full.
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throwError(errno);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t process = 0;
    const int error = posix_spawnp(&process, pointers.front(), &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    std::string said = drainPipe(ends[0], mostBytesKept);
    close(ends[0]);
    if (error != 0) throwError(error);
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(status)) return {-WTERMSIG(status), WTERMSIG(status) == SIGINT, std::move(said)};
    return {WEXITSTATUS(status), false, std::move(said)};
}

void handOverTo(const char* program, char** arguments) {
    execv(fs::read_symlink("/proc/self/exe").replace_filename(program).c_str(), arguments);
}

void* openLibrary(const std::string& file) { return dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL); }
std::string libraryError() { return dlerror(); }
void* symbolIn(void* library, const char* name) { return dlsym(library, name); }

std::int64_t processId() { return getpid(); }

std::size_t usableCores() {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof(cores), &cores) == 0) return CPU_COUNT(&cores);
    return std::max(1U, std::thread::hardware_concurrency());
}

std::size_t physicalMemoryBytes() { return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE); }

std::size_t peakMemoryBytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return std::size_t{1024} * usage.ru_maxrss;
}

bool errorsGoToTerminal() { return isatty(STDERR_FILENO) != 0; }

void surviveFileSizeLimit() { std::signal(SIGXFSZ, SIG_IGN); }

void mapLargeAllocations() {
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    // Or the heap would shrink and grow again in every frame.
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
}

}  // namespace airlight::platform
