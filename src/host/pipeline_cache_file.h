// Compiled pipelines, kept from run to run under $XDG_CACHE_HOME. Without them a run is only slower, so nothing fails.
#pragma once

#include <filesystem>

#include "gpu/pipelines.h"

namespace airlight::gpu {

class PipelineCacheFile {
public:
    explicit PipelineCacheFile(const VkPhysicalDeviceProperties& device);

    /// Empty if there is none, or it is damaged or has grown too large.
    std::string read();

    /// If there is more than was read.
    void write(const Pipelines& pipelines) const noexcept;

private:
    std::filesystem::path file_;
    std::size_t bytesRead_ = sizeof(VkPipelineCacheHeaderVersionOne);
};

}  // namespace airlight::gpu
