// The images of a window's surface.
#pragma once

#include <optional>

#include "host/host.h"

namespace airlight::gpu {

class Swapchain {
public:
    /// Fails if the device cannot draw to this surface.
    Swapchain(Host& host, VkSurfaceKHR surface);
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;
    ~Swapchain();

    /// Commands wait for `acquired`, blit to `image`, and signal `drawn`.
    struct Target {
        VkImage image;
        VkExtent2D extent;
        VkSemaphore acquired, drawn;
        std::uint32_t index;
    };

    /// Unset if no image is free now. The commands for the last target must have run.
    std::optional<Target> acquire(VkExtent2D size);

    /// False if the window has changed meanwhile, and does not show it rightly.
    bool present(const Target& target);

private:
    void recreate(VkExtent2D size);

    Host& host_;
    VkSurfaceKHR surface_;
    VkSurfaceFormatKHR format_;
    Owned<VkSemaphore> acquired_;
    std::vector<Owned<VkSemaphore>> drawn_;
    Owned<VkSwapchainKHR> handle_;
    std::vector<VkImage> images_;
    VkExtent2D asked_{}, extent_{};
    bool stale_ = true;
};

}  // namespace airlight::gpu
