// The render graph. A frame declares all its passes, each with what it reads and writes, and execute() then records
// those whose results are needed and not there already, with a barrier only where one depends on another.
//
// Every write gives its resource a version, which is a hash of the shader, the constants, and the versions and uniform
// members that the shader reads. So no pass lists its inputs to be skipped, and none can forget one.
#pragma once

#include <map>

#include "gpu/args.h"
#include "gpu/recorder.h"

namespace airlight::gpu {

struct Attachments {
    std::vector<ImageId> colors{};
    ImageId depth{};
    float clearDepth = 1;
};

/// As DrawCall, with its program. Streams and the rest are given as storage() or data().
struct Draw {
    const RasterProgram* program = nullptr;
    Args args{};
    Args streams{};
    std::optional<Arg> indices{}, commands{};
    std::uint32_t first = 0, count = 0;
    VkCullModeFlags cull = VK_CULL_MODE_NONE;
    bool clockwise = false;
    std::optional<VkRect2D> viewport{};
    std::uint32_t mostAtOnce = 65535;
};

/// What a pass that records its own commands touches.
struct Accesses {
    std::vector<ResourceId> reads{}, writes{};
    VkPipelineStageFlags stages = VK_PIPELINE_STAGE_TRANSFER_BIT;
};

class Graph {
public:
    /// The same from frame to frame, with what it holds, so long as the name and the spec are. A storage image starts
    /// at zero. With an empty name it is a new one.
    ImageId image(const std::string& name, const ImageSpec& spec);

    /// Of two images of this name, the one that is not `other`. If they `alternate`, both are made at once.
    ImageId imageBeside(const std::string& name, const ImageSpec& spec, const ImageId& other, bool alternate);

    BufferId buffer(const std::string& name, std::size_t size, Memory memory = Memory::Device);

    /// One texel, for a shader that names an image and is specialised not to read it.
    ImageId blank(ImageShape shape = ImageShape::Flat, VkFormat format = VK_FORMAT_R32G32B32A32_SFLOAT);

    /// Names the passes that follow, for their times. It must be a literal.
    void label(std::string_view name) { label_ = name; }

    void compute(const Shader& shader, const Args& args, Threads threads);

    /// `groups` holds a VkDispatchIndirectCommand.
    void compute(const Shader& shader, const Args& args, const BufferId& groups, std::size_t offset = 0);

    void traceRays(const RayProgram& program, const Args& args, std::uint32_t invocations);

    void raster(const Attachments& attachments, const std::vector<Draw>& draws);

    /// Writes `bytes` of staging memory.
    using Filler = std::function<void(std::span<std::byte>)>;

    /// Fills a buffer, or an image and its mip levels, unless it holds that version.
    void upload(const ResourceId& to, Version version, std::size_t bytes, Filler fill);
    void upload(const ResourceId& to, const std::shared_ptr<Blob>& blob);

    /// An image of this name, filled.
    template <class T>
    ImageId table(const std::string& name, ImageSpec spec, const std::vector<T>& values) {
        spec.usage = 0;
        ImageId made = image(name, spec);
        upload(made, blobOf(values));
        return made;
    }

    /// A buffer of this name, which is filled now, whether or not a pass of this frame reads it.
    BufferId keptBuffer(const std::string& name, const std::shared_ptr<Blob>& blob);

    void copy(const BufferId& from, const BufferId& to, VkBufferCopy region);

    /// Any other pass. `inputs` stands for all that its result depends on, beside what it reads.
    void add(const Accesses& accesses, Version inputs, std::function<void(Recorder&)> record);

    /// Work for the CPU on mapped buffers. It waits for the device.
    void host(Accesses accesses, Version inputs, std::function<void()> work);

    /// Lets the device start on the passes so far, before the CPU takes long over a later one.
    void submit();

    /// For passes that are dear even to declare, or whose inputs change in ways that cannot matter. Calls `declare`
    /// unless the outputs hold what it last made with this key.
    void cached(const std::vector<ResourceId>& outputs, Version key, const std::function<void()>& declare);

    /// Asks for what it holds now. Only passes that lead to such a result run.
    void require(const ResourceId& result);

    /// Stands for an object that never changes.
    Version identify(const std::shared_ptr<const void>& object);

    void execute(Recorder& recorder);

    /// Frees what has not been asked for by name since the last call, unless someone holds its id.
    void releaseUnused(Recorder& recorder);

    /// The shaders of the passes that the last execute() ran.
    const std::vector<std::string_view>& shadersRun() const { return shadersRun_; }

private:
    struct Use {
        Resource* resource;
        Resource::Part* part;
        bool reads, writes;
        Version before = 0, after = 0;
        int producer = -1;
    };

    struct Pass {
        std::string_view label, shader;
        VkPipelineStageFlags stages = 0;
        bool runs = false;
        Version inputs = 0;
        std::vector<Use> uses{};
        std::function<void(Recorder&)> record{};
        VkPipelineStageFlags waitsFor = 0, holdsBack = 0;  ///< Of the barrier before it, if it has one.
    };

    /// The arguments that some shaders name.
    struct Selection {
        Args descriptors;
        std::vector<std::int32_t> constants;
    };

    static void use(Pass& pass, const ResourceId& id, bool reads, bool writes);
    static void use(Pass& pass, const Arg& arg, bool reads, bool writes);
    static void use(Pass& pass, const Shader& shader, const Arg& arg, bool reads, bool writes);
    static Selection select(Pass& pass, std::initializer_list<const Shader*> shaders, const Args& args);
    Binding bindingOf(const Arg& arg, Recorder& recorder) const;
    Bindings bindingsOf(const Args& args, Recorder& recorder) const;
    void record(const Draw& draw, const std::vector<std::int32_t>& constants, Recorder& recorder) const;
    void push(Pass pass);
    std::shared_ptr<Resource>& keep(const std::string& name);

    void enable(Pass& pass);
    void schedule();
    void placeBarriers();

    std::map<std::string, std::shared_ptr<Resource>> named_;
    std::vector<std::shared_ptr<Resource>> unnamed_;
    std::map<std::weak_ptr<const void>, Version, std::owner_less<>> identities_;
    std::vector<Pass> passes_;
    std::vector<std::string_view> shadersRun_;
    std::string_view label_;
    Version execution_ = 0;
    std::uint64_t barriers_ = 0;
};

}  // namespace airlight::gpu
