// Records commands into someone else's command buffer, and owns whatever must live until they have run.
// It adds no barriers between them: graph.h does.
#pragma once

#include <functional>
#include <string>

#include "gpu/pipelines.h"

namespace airlight::gpu {

/// Threads, not groups. Every compute shader uses groups of 8x8.
struct Threads {
    int x = 8, y = 8, z = 1;
};

inline Threads threadsFor(const ImageSpec& image) { return {image.width, image.height}; }

/// Depth is cleared. Colour is kept, unless there is no depth: it then starts white, with an alpha of 0.
struct RenderTarget {
    std::vector<const Image*> colors{};
    const Image* depth = nullptr;
    int layer = 0;
    float clearDepth = 1;
};

/// What to draw with the program that is bound.
struct DrawCall {
    std::vector<BufferRange> streams{};
    BufferRange indices{}, commands{};  ///< With these, `first` and `count` are of VkDrawIndexedIndirectCommands.
    std::uint32_t first = 0, count = 0;
    VkCullModeFlags cull = VK_CULL_MODE_NONE;
    bool clockwise = false;
    std::uint32_t mostAtOnce = 65535;  ///< As many commands as Vulkan promises to take in one call.
};

struct PassDuration {
    std::string name;
    double seconds = 0;
};

/// Memory that the CPU fills and commands then read.
struct Staging {
    BufferRange range;
    std::span<std::byte> bytes;
};

class Recorder {
public:
    enum class Timing : std::uint8_t { On, Off };
    enum class Wait : std::uint8_t { No, Yes };

    Recorder(const Device& owner, Pipelines& pipelines, Timing timing = Timing::On);

    /// Whatever was recorded before must have finished running.
    void begin(VkCommandBuffer commands);

    /// Frees what it kept alive, once all has run.
    void release();

    /// Goes on in a command buffer that will run after the last.
    void resume(VkCommandBuffer commands) { commands_ = commands; }

    /// Has the owner start what is recorded so far. Without onSubmit, this does nothing.
    void submit(Wait wait);

    /// Takes a finished command buffer, and gives the next.
    std::function<VkCommandBuffer(Wait)> onSubmit;

    /// Makes all writes visible to the host and to later work.
    void end();

    /// Names the passes that follow, for durations(). An empty name times nothing.
    void label(std::string_view name);

    /// Per label, once the commands have run.
    std::vector<PassDuration> durations() const;

    /// Commands in the `later` stages wait for those in the `earlier` ones, and see what they wrote.
    void barrier(VkPipelineStageFlags earlier = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                 VkPipelineStageFlags later = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT) const;

    /// It lasts until begin(), or if it is large until submit() has waited.
    Staging stage(std::size_t bytes);

    /// Waits for the device if much of that is held, so that a scene is never in memory twice.
    void limitStaging();

    /// It lasts until begin().
    BufferRange uploadBytes(std::span<const std::byte> bytes);

    template <class T>
    BufferRange upload(const T& value) {
        return uploadBytes(std::as_bytes(std::span(&value, 1)));
    }

    /// In the general layout, and ready for use. A storage image starts at zero.
    Image createImage(const ImageSpec& spec) const;

    /// Keeps something alive while recorded commands may use it.
    void retire(std::shared_ptr<const void> object) { retired_.push_back(std::move(object)); }

    void dispatch(const Shader& shader, Constants constants, const Bindings& bindings, Threads threads);

    /// `groups` holds a VkDispatchIndirectCommand.
    void dispatch(const Shader& shader, Constants constants, const Bindings& bindings, BufferRange groups);

    void traceRays(const RayProgram& program, const Bindings& bindings, std::uint32_t invocations);

    void beginRendering(const RenderTarget& target) const;
    void setViewport(VkRect2D area) const;
    void bind(const RasterProgram& program, Constants constants, const Bindings& bindings);
    void draw(const DrawCall& call) const;
    void endRendering() const;

    void copy(BufferRange from, BufferRange to) const;
    void copy(const Image& from, BufferRange to) const;

    /// Fills the top level.
    void copy(BufferRange from, const Image& to) const;

    /// Averages the top level down into the others.
    void generateMipmaps(const Image& image) const;

    VkCommandBuffer commands() const { return commands_; }

    const Device& device;

private:
    void bind(const Shader& shader, Constants constants, const Bindings& bindings);
    VkDescriptorSet allocateSet(const Layout& layout, const Bindings& bindings);
    void bind(VkPipelineBindPoint point, Pipeline pipeline, const Layout& layout, const Bindings& bindings);

    Pipelines& pipelines_;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    Buffer uploads_;
    std::size_t uploaded_ = 0;
    std::vector<Buffer> staged_;
    std::vector<Owned<VkDescriptorPool>> pools_;
    std::size_t poolsUsed_ = 0, setsLeft_ = 0, descriptorsLeft_ = 0;  ///< The last two are of the newest pool.
    Owned<VkQueryPool> timestamps_;
    std::vector<std::string> labels_;
    std::vector<std::shared_ptr<const void>> retired_;
};

}  // namespace airlight::gpu
