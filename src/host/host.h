// A device and a queue of Airlight's own: the only place that submits and waits.
#pragma once

#include <array>
#include <memory>

#include "gpu/recorder.h"
#include "host/instance.h"
#include "host/pipeline_cache_file.h"
#include "host/queue.h"

namespace airlight::gpu {

class Host {
public:
    explicit Host(const DeviceOptions& options);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host();

    const DeviceInfo& info() const { return info_; }
    const Device& device() const { return device_; }
    const Queue& queue() const { return queue_; }

    /// Whether it can have swapchains.
    bool presents() const { return presents_; }

    DeviceHandles handles() const;

    /// Records and submits. Two frames may be in flight, so it waits only for the one before the last.
    void submit(const std::function<void(Recorder&)>& record);

    /// For all that was submitted. Returns the time of each labelled pass of the last frame.
    std::vector<PassDuration> wait();

    /// The same, even if the device is lost.
    void drain() const noexcept;

    void run(const std::function<void(Recorder&)>& record) {
        submit(record);
        wait();
    }

private:
    struct DestroyDevice {
        void operator()(VkDevice device) const { vkDestroyDevice(device, nullptr); }
    };

    struct FrameInFlight {
        FrameInFlight(const Device& device, Pipelines& pipelines, std::uint32_t queueFamily);

        Recorder recorder;
        Owned<VkCommandPool> pool;
        std::vector<VkCommandBuffer> commands;
        std::size_t commandsBegun = 0;
        std::uint64_t lastSubmission = 0;
    };

    VkCommandBuffer beginCommands(FrameInFlight& frame) const;
    void submitCommands(FrameInFlight& frame);
    void waitFor(std::uint64_t submission) const;

    Instance instance_;
    DeviceInfo info_;
    VkPhysicalDevice physical_;
    bool presents_, tracesRays_, computeRaster_;
    std::uint32_t queueFamily_;
    std::unique_ptr<VkDevice_T, DestroyDevice> logical_;
    Device device_;
    PipelineCacheFile cacheFile_;
    Pipelines pipelines_;
    Queue queue_{device_, queueFamily_};
    Owned<VkSemaphore> timeline_;
    std::uint64_t submissions_ = 0;
    std::array<FrameInFlight, 2> frames_;
    std::size_t newest_ = 0;
    bool idle_ = true;  ///< Nothing has been submitted since wait().
};

}  // namespace airlight::gpu
