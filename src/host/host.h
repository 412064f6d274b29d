// A device and a queue of Airlight's own: the only place that submits and waits.
#pragma once

#include <memory>

#include "gpu/recorder.h"
#include "host/instance.h"
#include "host/queue.h"

namespace airlight::gpu {

class Host {
public:
    explicit Host(const DeviceOptions& options);

    const DeviceInfo& info() const { return info_; }
    const Device& device() const { return device_; }
    const Queue& queue() const { return queue_; }

    /// Whether it can have swapchains.
    bool presents() const { return presents_; }

    DeviceHandles handles() const;

    /// Records, submits and waits. Returns the time of each labelled pass.
    std::vector<PassDuration> run(const std::function<void(Recorder&)>& record);

private:
    struct DestroyDevice {
        void operator()(VkDevice device) const { vkDestroyDevice(device, nullptr); }
    };

    VkCommandBuffer beginCommands();
    void submitCommands();

    Instance instance_;
    DeviceInfo info_;
    VkPhysicalDevice physical_;
    bool presents_;
    std::uint32_t queueFamily_;
    std::unique_ptr<VkDevice_T, DestroyDevice> logical_;
    Device device_;
    Pipelines pipelines_;
    Recorder recorder_;
    Queue queue_{device_, queueFamily_};
    Owned<VkCommandPool> pool_;
    std::vector<VkCommandBuffer> commands_;
    std::size_t commandsBegun_ = 0;
};

}  // namespace airlight::gpu
