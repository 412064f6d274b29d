#include "files/job_lock.h"
#include <random>
#include "core/failure.h"

namespace airlight {

namespace {

using platform::LockFile;
using Lock = LockFile::Lock;

// Byte 0 is the turn. Then come a byte for each job, and a byte for each process.
constexpr std::int64_t firstJobByte = 1, firstProcessByte = std::int64_t{1} << 61U;

std::int64_t byteOfJob(std::uint64_t job) { return firstJobByte + static_cast<std::int64_t>(job >> 4U); }

/// A process id alone would repeat among machines and containers.
std::int64_t byteOfThisProcess() {
    static const std::int64_t drawn = std::int64_t{std::random_device()()} << 24U;
    return firstProcessByte + drawn + platform::processId();
}

std::optional<bool> isHeld(const LockFile& file) { return file.isLocked(firstJobByte, LockFile::toTheEnd); }

bool heldByAnotherJob(const LockFile& file, std::uint64_t job) {
    // Holders are all of one job.
    return isHeld(file) == true && file.isLocked(byteOfJob(job), 1) == false;
}

void removeLockFile(const std::filesystem::path& file) {
    std::error_code harmless;
    std::filesystem::remove(file, harmless);
}

}  // namespace

JobLock::JobLock(std::filesystem::path file) : name_(std::move(file)), file_(name_, LockFile::Opening::Create) {}

JobLock::~JobLock() {
    (void)capture([&] { leave([&] { removeLockFile(name_); }); });
}

bool JobLock::hold(std::uint64_t job) {
    file_.set(Lock::Exclusive, 0);
    // The last holder may have removed the file since it was opened. Some file systems keep no inode numbers.
    constexpr int mostTries = 100;
    for (int tries = 0; tries < mostTries && !file_.isNamed(name_); ++tries) {
        file_ = LockFile(name_, LockFile::Opening::Create);
        file_.set(Lock::Exclusive, 0);
    }
    const bool free = !heldByAnotherJob(file_, job);
    if (free) {
        file_.set(Lock::Shared, byteOfThisProcess());
        file_.set(Lock::Shared, byteOfJob(job));
    }
    file_.set(Lock::None, 0);
    return free;
}

void JobLock::inTurn(const std::function<void()>& work) {
    if (inTurn_) return work();
    file_.set(Lock::Exclusive, 0);
    inTurn_ = true;
    const Result<void> done = capture(work);
    inTurn_ = false;
    file_.set(Lock::None, 0);
    unwrap(done);
}

void JobLock::leave(const std::function<void()>& ifLast) {
    inTurn([&] {
        file_.set(Lock::None, firstJobByte, LockFile::toTheEnd);
        if (isHeld(file_) != true && file_.isNamed(name_)) ifLast();
    });
}

bool JobLock::keepsOut(const std::filesystem::path& file, std::uint64_t job) {
    const LockFile opened(file, LockFile::Opening::Read);
    return opened.isOpen() && heldByAnotherJob(opened, job) && opened.isLocked(byteOfThisProcess(), 1) == false;
}

void JobLock::clearIfAbandoned(const std::filesystem::path& file, const std::function<void()>& clear) {
    const LockFile opened(file, LockFile::Opening::Write);
    // Whoever has the turn is alive, so there is no need to wait for it.
    if (opened.isOpen() && opened.tryExclusive(0) && isHeld(opened) == false && opened.isNamed(file) && capture(clear))
        removeLockFile(file);
}

}  // namespace airlight
