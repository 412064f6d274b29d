#include "host/pipeline_cache_file.h"

#include <fmt/format.h>

#include <cstdlib>

#include "core/failure.h"
#include "files/files.h"
#include "files/output.h"

namespace airlight::gpu {
namespace {

constexpr std::size_t mostCacheBytes = std::size_t{64} << 20U;

/// Drivers trust what they are given, so a checksum goes first.
std::string sealOf(std::string_view data) { return fmt::format("{:016x}", checksumOf(data)); }

std::filesystem::path cacheFolder() {
    const char* given = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    if (given != nullptr && *given == '/') return std::filesystem::path(given) / "airlight";
    return home != nullptr ? std::filesystem::path(home) / ".cache/airlight" : "";
}

}  // namespace

PipelineCacheFile::PipelineCacheFile(const VkPhysicalDeviceProperties& device) {
    const std::filesystem::path folder = cacheFolder();
    if (folder.empty()) return;
    file_ = folder / fmt::format("pipelines-{:x}-{:02x}", device.deviceID, fmt::join(device.pipelineCacheUUID, ""));
}

std::string PipelineCacheFile::read() {
    const std::string sealed = capture([&] { return readFile(file_, mostCacheBytes); }).value_or("");
    const std::string_view data = std::string_view(sealed).substr(std::min(sealOf("").size(), sealed.size()));
    if (!sealed.starts_with(sealOf(data))) return "";
    bytesRead_ = data.size();
    return std::string(data);
}

void PipelineCacheFile::write(const Pipelines& pipelines) const noexcept {
    std::ignore = capture([&] {
        const std::string data = pipelines.cacheData();
        if (file_.empty() || data.size() <= bytesRead_) return;
        makeFolder(file_.parent_path());
        writeFileAtomically(file_, sealOf(data) + data);
    });
}

}  // namespace airlight::gpu
