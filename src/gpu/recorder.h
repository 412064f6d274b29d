// Records passes into someone else's command buffer, and owns whatever must live until they have run.
// A frame is a chain, so each pass simply waits for all before it.
#pragma once

#include <array>
#include <functional>
#include <string>

#include "gpu/pipelines.h"

namespace airlight::gpu {

/// Threads, not groups. Every compute shader uses groups of 8x8.
struct Threads {
    int x = 8, y = 8, z = 1;
};

inline Threads threadsFor(const Image& image) { return {image.spec().width, image.spec().height}; }

/// Depth is cleared. Colour is kept, unless there is no depth: it then starts white, with an alpha of 0.
struct RenderTarget {
    const Image* color = nullptr;
    const Image* depth = nullptr;
    int layer = 0;
    float clearDepth = 1;
};

struct PassDuration {
    std::string name;
    double seconds = 0;
};

class Recorder {
public:
    enum class Timing : std::uint8_t { On, Off };

    Recorder(const Device& owner, Pipelines& pipelines, Timing timing = Timing::On);

    /// Whatever was recorded before must have finished running.
    void begin(VkCommandBuffer commands);

    /// Goes on in a command buffer that will run after the last.
    void resume(VkCommandBuffer commands) { commands_ = commands; }

    /// Lets the owner start what is recorded so far, before the CPU goes on to long work.
    void handOver();

    /// Takes a finished command buffer, and gives the next.
    std::function<VkCommandBuffer()> onHandOver;

    /// Makes all writes visible to the host and to later work.
    void end();

    /// Names the passes that follow, for durations().
    void label(std::string_view name);

    /// Per label, once the commands have run.
    std::vector<PassDuration> durations() const;

    BufferRange uploadBytes(std::span<const std::byte> bytes);

    template <class T>
    BufferRange upload(const T& value) {
        return uploadBytes(std::as_bytes(std::span(&value, 1)));
    }

    /// An empty list gives one zeroed element, since Vulkan has no empty buffers.
    template <class T>
    BufferRange upload(const std::vector<T>& values) {
        return values.empty() ? upload(T{}) : uploadBytes(std::as_bytes(std::span(values)));
    }

    /// Leaves 16 bytes unused at the start. If a shader branches on a block and also reads its first word, lavapipe
    /// 22.3 compiles it again at each dispatch, and keeps every copy.
    template <class T>
    BufferRange uploadUniforms(const T& value) {
        struct Block {
            std::array<std::byte, 16> unused;
            T data;
        };
        return upload(Block{{}, value});
    }

    /// Makes the image anew unless it already matches, and returns whether it did. A storage image starts at zero.
    bool ensure(Image& image, const ImageSpec& spec);

    /// Makes the image match, and fills it.
    template <class T>
    void fill(Image& image, const ImageSpec& spec, const std::vector<T>& texels) {
        ensure(image, spec);
        copy(upload(texels), image);
    }

    /// Copies an upload into device memory of exactly its size.
    void store(Buffer& buffer, BufferRange upload);

    /// Keeps a replaced resource alive while recorded commands may use it.
    void retire(Buffer buffer) { retiredBuffers_.push_back(std::move(buffer)); }

    void dispatch(const Shader& shader, Constants constants, const Bindings& bindings, Threads threads);

    /// The next dispatch needs nothing of the last, and may run beside it.
    void overlapNext() { overlaps_ = true; }

    /// `groups` holds a VkDispatchIndirectCommand.
    void dispatch(const Shader& shader, Constants constants, const Bindings& bindings, BufferRange groups);

    void beginRendering(const RenderTarget& target);
    void setViewport(int x, int y, int width, int height) const;
    void bind(const RasterProgram& program, Constants constants, const Bindings& bindings);
    void endRendering() const;

    void copy(BufferRange from, BufferRange to) const;
    void copy(const Image& from, BufferRange to) const;

    /// Fills the top level, and averages it down into the others.
    void copy(BufferRange from, const Image& to) const;

    VkCommandBuffer commands() const { return commands_; }

    const Device& device;

private:
    void barrier() const;
    void bind(const Shader& shader, Constants constants, const Bindings& bindings);
    VkDescriptorSet allocateSet(const Layout& layout);
    void bindPipeline(VkPipelineBindPoint point, Pipeline pipeline);
    void bindSet(VkPipelineBindPoint point, const Layout& layout, const Bindings& bindings);

    Pipelines& pipelines_;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    bool overlaps_ = false;
    Buffer uploads_;
    std::size_t uploaded_ = 0;
    std::vector<Owned<VkDescriptorPool>> pools_;
    std::size_t setsAllocated_ = 0;
    Owned<VkQueryPool> timestamps_;
    std::vector<std::string> labels_;
    std::vector<Image> retiredImages_;
    std::vector<Buffer> retiredBuffers_;
    std::vector<Pipeline> boundPipelines_;
};

}  // namespace airlight::gpu
