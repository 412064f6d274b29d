// A device with no more than the atmosphere library asks for, as any engine might make it.
#pragma once

#include "gpu/recorder.h"
#include "host/instance.h"

namespace airlight::test {

class PlainDevice {
public:
    PlainDevice();

    const gpu::DeviceHandles& handles() const { return handles_; }
    const gpu::Device& device() const { return device_; }

    /// Submits, and waits.
    void run(const std::function<void(gpu::Recorder&)>& record);

private:
    gpu::Instance instance_;
    gpu::DeviceHandles handles_;
    std::shared_ptr<VkDevice_T> owner_;
    gpu::Device device_;
    gpu::Pipelines pipelines_{device_};
};

}  // namespace airlight::test
