#include <cstring>
#include <glm/vec4.hpp>

#include "core/failure.h"
#include "host/presenter_source.h"
#include "host/swapchain.h"
#include "shaders/present_comp.h"

namespace airlight {

using namespace gpu;

namespace {

constexpr VkImageSubresourceLayers colorLayer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};

/// Also makes later commands wait for all earlier ones.
void changeLayout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
    constexpr VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    const VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT, any};
    const VkImageMemoryBarrier layout{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                      .dstAccessMask = any,
                                      .oldLayout = from,
                                      .newLayout = to,
                                      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                      .image = image,
                                      .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1,
                         &memory, 0, nullptr, 1, &layout);
}

/// Replaces all of `to`, and leaves it in the general layout.
void blit(VkCommandBuffer commands, const Image& from, VkImage to, VkOffset3D corner) {
    changeLayout(commands, to, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    const VkImageBlit whole{colorLayer, {{}, {from.spec().width, from.spec().height, 1}}, colorLayer, {{}, corner}};
    vkCmdBlitImage(commands, from.handle(), VK_IMAGE_LAYOUT_GENERAL, to, VK_IMAGE_LAYOUT_GENERAL, 1, &whole,
                   VK_FILTER_NEAREST);
}

}  // namespace

/// It has commands and pipelines of its own, as the renderer's belong to another thread.
class Presenter::State {
public:
    State(Host& owner, std::function<const Image&()> display)
        : host(owner),
          display_(std::move(display)),
          pipelines_(host.device()),
          recorder_(host.device(), pipelines_, Recorder::Timing::Off),
          pool_(host.device().create(vkCreateCommandPool, vkDestroyCommandPool,
                                     {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                      .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                      .queueFamilyIndex = host.queue().family})),
          finished_(host.device().create(vkCreateFence, vkDestroyFence, {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO})) {
        if (!host.presents()) fail(ErrorCode::Unsupported, "{} was not opened to draw to windows", host.info().name);
        const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, *pool_,
                                               VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
        check(vkAllocateCommandBuffers(host.device().handle, &info, &commands_), "allocate a command buffer");
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { host.queue().waitIdle(); }

    void setSurface(VkSurfaceKHR surface) {
        swapchain_.reset();
        if (surface != VK_NULL_HANDLE) swapchain_.emplace(host, surface);
    }

    void take() {
        const Image& display = display_();
        const std::scoped_lock lock(mutex_);
        awaitCommands(UINT64_MAX);
        fit(picture_, {display.spec().width, display.spec().height});
        begin();
        blit(commands_, display, picture_.handle(), {display.spec().width, display.spec().height, 1});
        submit({});
        // The renderer may free its image as soon as this returns.
        awaitCommands(UINT64_MAX);
    }

    bool present(const WindowContent& content) {
        const auto [width, height] = content.size;
        if (!swapchain_) reject("there is no surface to present to");
        if (width < 1 || height < 1) reject("a window of {} x {} pixels shows nothing", width, height);
        const std::size_t bytes = std::size_t{4} * width * height;
        if (!content.overlay.empty() && content.overlay.size() != bytes)
            reject("the overlay has {} bytes, and the window {}", content.overlay.size(), bytes);
        const std::unique_lock lock(mutex_, std::try_to_lock);
        if (!lock || !awaitCommands(0)) return false;
        fit(window_, content.size);
        if (overlay_.size() != bytes) overlay_ = Buffer(host.device(), bytes, Memory::Upload);
        const auto image = swapchain_->acquire({static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)});
        if (!image) return false;
        if (content.overlay.empty()) std::memset(overlay_.data(), 0, bytes);
        if (!content.overlay.empty()) std::memcpy(overlay_.data(), content.overlay.data(), bytes);

        begin();
        compose(glm::vec4(content.corner, content.extent));
        const glm::ivec2 extent(image->extent.width, image->extent.height);
        blit(commands_, window_, image->image, {extent.x, extent.y, 1});
        changeLayout(commands_, image->image, VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
        const VkPipelineStageFlags waiting = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
        submit({.waitSemaphoreCount = 1,
                .pWaitSemaphores = &image->acquired,
                .pWaitDstStageMask = &waiting,
                .signalSemaphoreCount = 1,
                .pSignalSemaphores = &image->drawn});
        return swapchain_->present(*image);
    }

    Host& host;

private:
    void fit(Image& image, Size size) const {
        const ImageSpec spec{.width = size.width, .height = size.height, .format = VK_FORMAT_R8G8B8A8_UNORM};
        if (!image.exists() || image.spec() != spec) image = Image(host.device(), spec);
    }

    void compose(glm::vec4 place) {
        if (!picture_.exists()) {
            fit(picture_, {1, 1});
            changeLayout(commands_, picture_.handle(), VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
            const VkClearColorValue black{};
            const VkImageSubresourceRange whole = picture_.whole();
            vkCmdClearColorImage(commands_, picture_.handle(), VK_IMAGE_LAYOUT_GENERAL, &black, 1, &whole);
        }
        changeLayout(commands_, window_.handle(), VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
        recorder_.dispatch(shaders::present_comp, {},
                           {sampled(0, picture_), storage(1, overlay_.range()), storage(2, recorder_.upload(place)),
                            target(3, window_)},
                           {window_.spec().width, window_.spec().height});
    }

    bool awaitCommands(std::uint64_t nanoseconds) {
        if (!pending_) return true;
        VkFence fence = *finished_;
        const VkResult result = vkWaitForFences(host.device().handle, 1, &fence, VK_TRUE, nanoseconds);
        if (result == VK_TIMEOUT) return false;
        check(result, "show the picture");
        check(vkResetFences(host.device().handle, 1, &fence), "show the picture");
        pending_ = false;
        return true;
    }

    void begin() {
        const VkCommandBufferBeginInfo once{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                            .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
        check(vkBeginCommandBuffer(commands_, &once), "record commands");
        recorder_.begin(commands_);
    }

    void submit(VkSubmitInfo info) {
        recorder_.end();
        check(vkEndCommandBuffer(commands_), "record commands");
        info.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO;
        info.commandBufferCount = 1;
        info.pCommandBuffers = &commands_;
        check(host.queue().submit(info, *finished_), "show the picture");
        pending_ = true;
    }

    std::function<const Image&()> display_;
    std::mutex mutex_;  ///< For all but the swapchain, which is the window's alone.
    Pipelines pipelines_;
    Recorder recorder_;
    Owned<VkCommandPool> pool_;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    Owned<VkFence> finished_;
    bool pending_ = false;
    Image picture_, window_;
    Buffer overlay_;
    std::optional<Swapchain> swapchain_;
};

Presenter::Presenter(const Source& source) : state_(std::make_unique<State>(source.host, source.display)) {}
Presenter::Presenter(Presenter&&) noexcept = default;
Presenter& Presenter::operator=(Presenter&&) noexcept = default;
Presenter::~Presenter() = default;

VkInstance_T* Presenter::instance() const { return state_->host.handles().instance; }

Result<void> Presenter::setSurface(VkSurfaceKHR_T* surface) {
    return capture([&] { state_->setSurface(surface); });
}

Result<void> Presenter::take() {
    return capture([&] { state_->take(); });
}

Result<bool> Presenter::present(const WindowContent& content) {
    return capture([&] { return state_->present(content); });
}

}  // namespace airlight
