#include "image/texels.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <utility>

namespace airlight {
namespace {

/// The user's own results come first, and a write past the limit of a file's size would end the process.
bool hasRoomFor(const char* folder, std::size_t bytes) {
    constexpr std::size_t spared = std::size_t{1} << 30U;
    std::error_code error;
    const std::uintmax_t available = std::filesystem::space(folder, error).available;
    rlimit limit{};
    return !error && available > bytes + spared && getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur >= bytes;
}

}  // namespace

Texels::Texels(std::vector<std::uint8_t> bytes) {
    auto held = std::make_shared<std::vector<std::uint8_t>>(std::move(bytes));
    bytes_ = *held;
    owner_ = std::move(held);
}

std::optional<Texels> Texels::mapped() const {
    const char* chosen = secure_getenv("TMPDIR");
    // Not /tmp, which is often in memory itself.
    const char* folder = chosen != nullptr && *chosen != '\0' ? chosen : "/var/tmp";
    const int file = hasRoomFor(folder, size()) ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600) : -1;
    if (file < 0) return std::nullopt;
    const bool written = std::cmp_equal(write(file, begin(), size()), size());
    void* address = written ? mmap(nullptr, size(), PROT_READ, MAP_SHARED, file, 0) : MAP_FAILED;
    close(file);
    if (address == MAP_FAILED) return std::nullopt;
    Texels copy;
    copy.bytes_ = {static_cast<const std::uint8_t*>(address), size()};
    copy.owner_ = std::shared_ptr<void>(address, [bytes = size()](void* start) { munmap(start, bytes); });
    copy.mapped_ = true;
    return copy;
}

void Texels::evict() const {
    if (mapped_) madvise(owner_.get(), size(), MADV_DONTNEED);
}

}  // namespace airlight
