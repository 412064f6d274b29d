#include "host/swapchain.h"

#include <algorithm>

#include "core/failure.h"

namespace airlight::gpu {
namespace {

/// Pictures are sRGB codes already, which an _SRGB format would encode a second time.
VkSurfaceFormatKHR plainFormatOf(const Host& host, VkSurfaceKHR surface) {
    VkPhysicalDevice device = host.handles().physicalDevice;
    VkBool32 reaches = VK_FALSE;
    check(vkGetPhysicalDeviceSurfaceSupportKHR(device, host.queue().family, surface, &reaches), "reach the window");
    if (reaches == VK_FALSE) fail(ErrorCode::Unsupported, "{} cannot draw to this window", host.info().name);
    std::uint32_t count = 0;
    check(vkGetPhysicalDeviceSurfaceFormatsKHR(device, surface, &count, nullptr), "reach the window");
    std::vector<VkSurfaceFormatKHR> formats(count);
    check(vkGetPhysicalDeviceSurfaceFormatsKHR(device, surface, &count, formats.data()), "reach the window");
    const auto plain = std::ranges::find_if(formats, [](const VkSurfaceFormatKHR& each) {
        return each.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
               (each.format == VK_FORMAT_B8G8R8A8_UNORM || each.format == VK_FORMAT_R8G8B8A8_UNORM);
    });
    if (plain == formats.end()) fail(ErrorCode::Unsupported, "the window has no 8-bit format");
    return *plain;
}

Owned<VkSemaphore> semaphoreOn(const Device& device) {
    return device.create(vkCreateSemaphore, vkDestroySemaphore, {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
}

}  // namespace

Swapchain::Swapchain(Host& host, VkSurfaceKHR surface)
    : host_(host), surface_(surface), format_(plainFormatOf(host, surface)), acquired_(semaphoreOn(host.device())) {}

Swapchain::~Swapchain() { host_.queue().waitIdle(); }

void Swapchain::recreate(VkExtent2D size) {
    VkSurfaceCapabilitiesKHR offered;
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(host_.handles().physicalDevice, surface_, &offered),
          "reach the window");
    if ((offered.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT) == 0)
        fail(ErrorCode::Unsupported, "the window takes no copies of images");
    extent_ = {std::clamp(size.width, offered.minImageExtent.width, offered.maxImageExtent.width),
               std::clamp(size.height, offered.minImageExtent.height, offered.maxImageExtent.height)};
    if (extent_.width == 0 || extent_.height == 0) return;
    // A spare image, so that one is free while another waits for the screen. A limit of 0 is none.
    const std::uint32_t wanted = offered.minImageCount + (offered.minImageCount == offered.maxImageCount ? 0 : 1);
    // Every pixel is opaque, so any way to blend will do.
    const VkFlags blends = offered.supportedCompositeAlpha;
    host_.queue().waitIdle();
    handle_ = host_.device().create(vkCreateSwapchainKHR, vkDestroySwapchainKHR,
                                    {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                     .surface = surface_,
                                     .minImageCount = wanted,
                                     .imageFormat = format_.format,
                                     .imageColorSpace = format_.colorSpace,
                                     .imageExtent = extent_,
                                     .imageArrayLayers = 1,
                                     .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                     .preTransform = offered.currentTransform,
                                     .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(blends & -blends),
                                     .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                     .clipped = VK_TRUE,
                                     .oldSwapchain = *handle_});
    std::uint32_t count = 0;
    check(vkGetSwapchainImagesKHR(host_.device().handle, *handle_, &count, nullptr), "list the window's images");
    images_.resize(count);
    check(vkGetSwapchainImagesKHR(host_.device().handle, *handle_, &count, images_.data()), "list the window's images");
    while (drawn_.size() < count) drawn_.push_back(semaphoreOn(host_.device()));
    stale_ = false;
}

std::optional<Swapchain::Target> Swapchain::acquire(VkExtent2D size) {
    stale_ = stale_ || size.width != asked_.width || size.height != asked_.height;
    asked_ = size;
    if (stale_) recreate(size);
    if (stale_) return std::nullopt;
    std::uint32_t index = 0;
    const VkResult result = vkAcquireNextImageKHR(host_.device().handle, *handle_, 0, *acquired_, nullptr, &index);
    stale_ = result == VK_ERROR_OUT_OF_DATE_KHR;
    if (stale_ || result == VK_NOT_READY || result == VK_TIMEOUT) return std::nullopt;
    if (result != VK_SUBOPTIMAL_KHR) check(result, "get an image of the window");
    return Target{images_[index], extent_, *acquired_, *drawn_[index], index};
}

bool Swapchain::present(const Target& target) {
    VkSwapchainKHR handle = *handle_;
    const VkPresentInfoKHR info{
        VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, nullptr, 1, &target.drawn, 1, &handle, &target.index};
    const VkResult result = host_.queue().present(info);
    stale_ = result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR;
    if (!stale_) check(result, "show the picture");
    return result != VK_ERROR_OUT_OF_DATE_KHR;
}

}  // namespace airlight::gpu
