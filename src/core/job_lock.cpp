#include "core/job_lock.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <random>
#include <system_error>

#include "core/failure.h"

namespace airlight {
namespace {

// Byte 0 is the turn. Then come a byte for each job, and a byte for each process.
constexpr off_t firstJobByte = 1, firstProcessByte = off_t{1} << 61U;
constexpr off_t toTheEnd = 0;

off_t byteOfJob(std::uint64_t job) { return firstJobByte + static_cast<off_t>(job >> 4U); }

/// A process id alone would repeat among machines and containers.
off_t byteOfThisProcess() {
    static const off_t drawn = off_t{std::random_device()()} << 24U;
    return firstProcessByte + drawn + getpid();
}

void setLock(int descriptor, short type, off_t start, off_t length = 1) {
    struct flock range{.l_type = type, .l_whence = SEEK_SET, .l_start = start, .l_len = length};
    while (fcntl(descriptor, F_OFD_SETLKW, &range) != 0 && errno == EINTR) {
    }
}

/// Through other descriptors. Unset if the file system cannot tell.
std::optional<bool> isLocked(int descriptor, off_t start, off_t length) {
    struct flock range{.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = start, .l_len = length};
    if (fcntl(descriptor, F_OFD_GETLK, &range) != 0) return std::nullopt;
    return range.l_type != F_UNLCK;
}

bool heldByAnotherJob(int descriptor, std::uint64_t job) {
    // Holders are all of one job.
    return isLocked(descriptor, firstJobByte, toTheEnd) == true && isLocked(descriptor, byteOfJob(job), 1) == false;
}

bool stillNames(const std::filesystem::path& file, int descriptor) {
    struct stat named{};
    struct stat opened{};
    return stat(file.c_str(), &named) == 0 && fstat(descriptor, &opened) == 0 && named.st_ino == opened.st_ino;
}

constexpr int lockFileFlags = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;

}  // namespace

JobLock::JobLock(std::filesystem::path file) : file_(std::move(file)) { open(); }

JobLock::~JobLock() {
    (void)capture([&] { leave([&] { unlink(file_.c_str()); }); });
    close(descriptor_);
}

void JobLock::open() {
    if (descriptor_ >= 0) close(descriptor_);
    descriptor_ = ::open(file_.c_str(), O_RDWR | O_CREAT | lockFileFlags, 0666);
    if (descriptor_ < 0) throw std::system_error(errno, std::generic_category());
    // Other users of a shared folder must be able to take it, whatever the umask.
    if (struct stat made{}; fstat(descriptor_, &made) == 0 && made.st_nlink == 1) fchmod(descriptor_, 0666);
}

bool JobLock::hold(std::uint64_t job) {
    setLock(descriptor_, F_WRLCK, 0);
    // The last holder may have removed the file since it was opened. Some file systems keep no inode numbers.
    constexpr int mostTries = 100;
    for (int tries = 0; tries < mostTries && !stillNames(file_, descriptor_); ++tries) {
        open();
        setLock(descriptor_, F_WRLCK, 0);
    }
    const bool free = !heldByAnotherJob(descriptor_, job);
    if (free) {
        setLock(descriptor_, F_RDLCK, byteOfThisProcess());
        setLock(descriptor_, F_RDLCK, byteOfJob(job));
    }
    setLock(descriptor_, F_UNLCK, 0);
    return free;
}

void JobLock::inTurn(const std::function<void()>& work) {
    if (inTurn_) return work();
    setLock(descriptor_, F_WRLCK, 0);
    inTurn_ = true;
    const Result<void> done = capture(work);
    inTurn_ = false;
    setLock(descriptor_, F_UNLCK, 0);
    unwrap(done);
}

void JobLock::leave(const std::function<void()>& ifLast) {
    inTurn([&] {
        setLock(descriptor_, F_UNLCK, firstJobByte, toTheEnd);
        if (isLocked(descriptor_, firstJobByte, toTheEnd) != true && stillNames(file_, descriptor_)) ifLast();
    });
}

bool JobLock::keepsOut(const std::filesystem::path& file, std::uint64_t job) {
    const int descriptor = ::open(file.c_str(), O_RDONLY | lockFileFlags);
    if (descriptor < 0) return false;
    const bool taken = heldByAnotherJob(descriptor, job) && isLocked(descriptor, byteOfThisProcess(), 1) == false;
    close(descriptor);
    return taken;
}

void JobLock::clearIfAbandoned(const std::filesystem::path& file, const std::function<void()>& clear) {
    const int descriptor = ::open(file.c_str(), O_RDWR | lockFileFlags);
    if (descriptor < 0) return;
    // Whoever has the turn is alive, so there is no need to wait for it.
    struct flock turn{.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 0, .l_len = 1};
    if (fcntl(descriptor, F_OFD_SETLK, &turn) == 0 && isLocked(descriptor, firstJobByte, toTheEnd) == false &&
        stillNames(file, descriptor) && capture(clear))
        unlink(file.c_str());
    close(descriptor);
}

}  // namespace airlight
