// Columns in mist. Hold Ctrl+L and move the mouse to turn the sun.
//
// Usage: embed [KEY=VALUE]... [--black] [--probes FILE] [--save FILE]
// --black leaves only the fog's own light. --save resizes the window, writes a PFM in cd/m2, and exits.
// --probes lights the fog by a file of floats: the 3 sizes, 3 lows and 3 highs of an AirlightProbeGrid, and its probes.
#include <chrono>
#include <filesystem>
#include <glm/gtc/packing.hpp>
#include <iostream>
#include <optional>

#include "engine.h"

namespace {

double seconds() {
    static const auto start = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The grid points into `numbers`.
AirlightProbeGrid readProbes(const std::string& name, std::vector<float>& numbers) {
    numbers.resize(std::filesystem::file_size(name) / sizeof(float));
    std::ifstream(name, std::ios::binary)
        .read(reinterpret_cast<char*>(numbers.data()), std::span(numbers).size_bytes());
    if (numbers.size() < 9 || 9 + (36.0 * numbers[0] * numbers[1] * numbers[2]) != static_cast<double>(numbers.size()))
        throw std::runtime_error(name + " is no grid of probes");
    AirlightProbeGrid grid{.probes = &numbers[9]};
    std::copy_n(numbers.data(), 3, grid.size);
    std::copy_n(&numbers[3], 3, grid.low);
    std::copy_n(&numbers[6], 3, grid.high);
    return grid;
}

World worldOf(float albedo) {
    const glm::vec4 stone(glm::vec3(0.55, 0.5, 0.42) * albedo, 1);
    World world{.pane = {.place = {-250, 300, 150, 0},
                         .size = {240, 2, 300, 0},
                         .color = {glm::vec3(0.05, 0.5, 0.4) * albedo, 0.6}},
                .eye = {-150, -700, 170},
                .target = {100, 900, 260},
                .lamp = {.position = {-900, 700, 550},
                         .candela = {6e6, 2.4e6, 6e5},
                         .direction = {1, -0.3F, -0.55F},
                         .innerAngle = 12,
                         .outerAngle = 22},
                .preExposure = 1 / 16000.0F};
    world.solids = {{.place = {0, 0, -50, 0}, .size = {4e6, 4e6, 100, 0}, .color = {glm::vec3(0.18) * albedo, 1}},
                    {.place = {0, 1100, 900, 0}, .size = {2700, 160, 200, 0}, .color = stone}};
    for (int i = -5; i <= 5; ++i)
        world.solids.push_back({.place = {250 * i, 1100, 400, 0}, .size = {170, 100, 800, 0}, .color = stone});
    return world;
}

/// A swapchain, with the images of its size.
struct Screen : Targets {
    Screen(const Gpu& gpu, const VkSurfaceCapabilitiesKHR& surface, VkExtent2D extent) : Targets(gpu, extent) {
        swapchain = gpu.make(*this, vkCreateSwapchainKHR, vkDestroySwapchainKHR,
                             {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                              .surface = gpu.surface,
                              .minImageCount = surface.minImageCount,
                              .imageFormat = windowFormat,
                              .imageExtent = size,
                              .imageArrayLayers = 1,
                              .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                              .preTransform = surface.currentTransform,
                              .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                              .presentMode = VK_PRESENT_MODE_FIFO_KHR});
        uint32_t count = 0;
        check(vkGetSwapchainImagesKHR(gpu.device, swapchain, &count, nullptr));
        images.resize(count);
        check(vkGetSwapchainImagesKHR(gpu.device, swapchain, &count, images.data()));
        for (VkImage image : images) {
            views.push_back(gpu.view(*this, image, windowFormat));
            drawn.push_back(
                gpu.make(*this, vkCreateSemaphore, vkDestroySemaphore, {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO}));
        }
    }

    VkSwapchainKHR swapchain;
    std::vector<VkImage> images;
    std::vector<VkImageView> views;
    std::vector<VkSemaphore> drawn;
};

class App {
public:
    explicit App(World world) : world_(std::move(world)) {
        engine_.require(airlightGizmoCreate(AIRLIGHT_Z_UP_RIGHT_HANDED, &gizmo_));
        gpu_.undo.emplace_back([made = gizmo_] { airlightGizmoDestroy(made); });
        VkCommandPool pool = gpu_.make(
            gpu_, vkCreateCommandPool, vkDestroyCommandPool,
            {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT});
        const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool, {}, 1};
        for (Slot& slot : slots_) {
            check(vkAllocateCommandBuffers(gpu_.device, &info, &slot.commands));
            slot.finished = gpu_.make(gpu_, vkCreateFence, vkDestroyFence,
                                      {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr, VK_FENCE_CREATE_SIGNALED_BIT});
            slot.acquired =
                gpu_.make(gpu_, vkCreateSemaphore, vkDestroySemaphore, {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
        }
    }
    ~App() { vkDeviceWaitIdle(gpu_.device); }

    void set(const std::string& setting) const {
        const std::size_t equals = setting.find('=');
        engine_.require(
            airlightSet(engine_.atmosphere, setting.substr(0, equals).c_str(), setting.substr(equals + 1).c_str()));
    }

    /// `copy` takes the picture, before it is developed.
    void drawFrame(VkBuffer copy = nullptr) {
        closed = !window_.poll();
        // A minimised window has no pixels.
        if (closed || window_.size().y == 0) return;
        fitScreen();
        const Slot& slot = slots_[frame_ % framesInFlight];
        check(vkWaitForFences(gpu_.device, 1, &slot.finished, VK_TRUE, UINT64_MAX));
        uint32_t index = 0;
        const VkResult acquired =
            vkAcquireNextImageKHR(gpu_.device, screen_->swapchain, UINT64_MAX, slot.acquired, nullptr, &index);
        stale_ = acquired == VK_ERROR_OUT_OF_DATE_KHR;
        if (stale_) return;
        check(acquired);

        const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        const auto [width, height] = screen_->size;
        const std::span<const AirlightGizmoLine> lines = steerSun();
        check(vkBeginCommandBuffer(slot.commands, &begin));
        engine_.drawWorld(slot.commands, frame_++ % framesInFlight, seconds(), world_, *screen_);
        const VkBufferImageCopy all{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                    .imageExtent = {width, height, 1}};
        if (copy != nullptr) vkCmdCopyImageToBuffer(slot.commands, screen_->color, general, copy, 1, &all);
        VkImage image = screen_->images[index];
        transition(slot.commands, image, VK_IMAGE_ASPECT_COLOR_BIT, VK_IMAGE_LAYOUT_UNDEFINED, general);
        engine_.drawWindow(slot.commands, screen_->views[index], screen_->size, lines);
        transition(slot.commands, image, VK_IMAGE_ASPECT_COLOR_BIT, general, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
        check(vkEndCommandBuffer(slot.commands));

        const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
        const VkSubmitInfo work{VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 1, &slot.acquired, &stage, 1, &slot.commands, 1,
                                &screen_->drawn[index]};
        check(vkResetFences(gpu_.device, 1, &slot.finished));
        check(vkQueueSubmit(gpu_.queue, 1, &work, slot.finished));
        const VkPresentInfoKHR shown{
            VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, nullptr, 1, &screen_->drawn[index], 1, &screen_->swapchain, &index};
        stale_ = vkQueuePresentKHR(gpu_.queue, &shown) != VK_SUCCESS;
    }

    void save(const std::string& name) {
        constexpr int width = 320;
        constexpr int height = 180;
        drawFrame();
        drawFrame();
        window_.resize(width, height);
        while (stale_ || screen_->size.width != width) drawFrame();
        const auto [buffer, texels] = gpu_.mappedBuffer(gpu_, 8 * width * height, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
        drawFrame(buffer);
        check(vkDeviceWaitIdle(gpu_.device));
        std::ofstream file(name, std::ios::binary);
        file << "PF\n" << width << ' ' << height << "\n-1\n";
        for (int i = 0; i < width * height; ++i) {
            const uint64_t texel = static_cast<uint64_t*>(texels)[((height - 1 - (i / width)) * width) + (i % width)];
            const glm::vec3 radiance = glm::unpackHalf4x16(texel) / world_.preExposure;
            file.write(reinterpret_cast<const char*>(&radiance), sizeof(radiance));
        }
        if (!file.flush()) throw std::runtime_error("cannot write " + name);
    }

    bool closed = false;

private:
    struct Slot {
        VkCommandBuffer commands;
        VkFence finished;
        VkSemaphore acquired;
    };

    void fitScreen() {
        VkSurfaceCapabilitiesKHR surface;
        check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu_.physical, gpu_.surface, &surface));
        const glm::uvec2 size =
            glm::clamp(glm::uvec2(window_.size()), {surface.minImageExtent.width, surface.minImageExtent.height},
                       {surface.maxImageExtent.width, surface.maxImageExtent.height});
        if (!stale_ && size == glm::uvec2(screen_->size.width, screen_->size.height)) return;
        check(vkDeviceWaitIdle(gpu_.device));
        screen_.emplace(gpu_, surface, VkExtent2D{size.x, size.y});
    }

    std::span<const AirlightGizmoLine> steerSun() {
        glm::vec3 toSun;
        glm::vec3 lux;
        engine_.require(airlightGetSun(engine_.atmosphere, &world_.eye.x, &toSun.x, &lux.x));
        const glm::dvec2 before = pointer_;
        pointer_ = window_.pointer();
        AirlightGizmoState state;
        airlightGizmoMove(gizmo_, pointer_.x - before.x, pointer_.y - before.y,
                          window_.isDown(Key::Alt) ? AIRLIGHT_GIZMO_FINE : 0);
        airlightGizmoGetState(gizmo_, seconds(), &state);
        if (state.dragging == VK_TRUE) {
            engine_.require(airlightAimSun(engine_.atmosphere, state.toSun));
            if (!window_.isDown(Key::Control)) airlightGizmoEnd(gizmo_, seconds(), VK_FALSE);
        } else if (window_.isDown(Key::Control) && window_.isDown(Key::L)) {
            airlightGizmoBegin(gizmo_, &toSun.x);
        }

        const glm::mat3 basis = glm::transpose(glm::lookAt(world_.eye, world_.target, Engine::up));
        const AirlightGizmoView view{{basis[0].x, basis[0].y, basis[0].z},
                                     {basis[1].x, basis[1].y, basis[1].z},
                                     {-basis[2].x, -basis[2].y, -basis[2].z},
                                     static_cast<float>(screen_->size.width),
                                     static_cast<float>(screen_->size.height)};
        const AirlightGizmoLine* lines = nullptr;
        uint32_t count = 0;
        airlightGizmoDraw(gizmo_, &view, glm::dot(lux, {0.2126F, 0.7152F, 0.0722F}), seconds(), &lines, &count);
        return {lines, count};
    }

    Window window_{960, 540, "Airlight, embedded"};
    World world_;
    Gpu gpu_{window_};
    Engine engine_{gpu_};
    std::optional<Screen> screen_;
    std::array<Slot, framesInFlight> slots_{};
    AirlightGizmo* gizmo_ = nullptr;
    glm::dvec2 pointer_{};
    uint32_t frame_ = 0;
    bool stale_ = true;
};

}  // namespace

int main(int argc, char** argv) try {
    std::vector<std::string> settings{"sun.azimuth=14", "sun.elevation=21", "fog.0.visibility=160", "fog.0.height=4",
                                      "fog.0.scale_height=2"};
    std::string output;
    float albedo = 1;
    std::vector<float> probes;
    AirlightProbeGrid ambient{};
    for (int i = 1; i < argc; ++i) {
        const std::string word = argv[i];
        if (word == "--black") albedo = 0;
        if (word == "--save" && i + 1 < argc) output = argv[++i];
        if (word == "--probes" && i + 1 < argc) ambient = readProbes(argv[++i], probes);
        if (!word.starts_with("--")) settings.push_back(word);
    }
    World world = worldOf(albedo);
    world.ambient = ambient;
    App app(world);
    for (const std::string& setting : settings) app.set(setting);
    if (!output.empty()) app.save(output);
    while (output.empty() && !app.closed) app.drawFrame();
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
