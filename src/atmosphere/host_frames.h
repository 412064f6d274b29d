// A host's device, its frames in flight, and its views.
#pragma once

#include <deque>

#include "atmosphere/host_keys.h"
#include "atmosphere/host_view.h"

namespace airlight {

class HostFrames {
public:
    explicit HostFrames(const AirlightHost& host);

    void begin(double seconds);
    double seconds() const { return seconds_; }
    AirlightResources prepare(VkCommandBuffer commands, const AirlightView& view);
    void record(VkCommandBuffer commands, std::uint32_t id, const AirlightImages& images);
    std::optional<AirlightLight> lightOf(std::uint32_t id) const;

    HostSpace space;
    HostKeys keys;

private:
    using Views = std::map<std::uint32_t, HostView>;

    struct Slot {
        gpu::Recorder recorder;
        std::vector<Views::node_type> dropped;  ///< Earlier frames may still use them.
    };

    /// A view whose recording fails is dropped, as it remembers work as done that may not be.
    void recordFor(std::uint32_t id, VkCommandBuffer commands, const std::function<void(gpu::Recorder&)>& work);

    gpu::Device device_;
    gpu::Pipelines pipelines_;
    std::deque<Slot> slots_;
    std::optional<std::size_t> slot_;
    double seconds_ = 0;
    Views views_;
};

}  // namespace airlight
