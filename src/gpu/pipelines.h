// Pipelines, layouts and samplers, each made when it is first used.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "gpu/bindings.h"
#include "gpu/shader.h"

namespace airlight::gpu {

/// Specialization constants by id. A pipeline is keyed only by those that its shaders use.
using Constants = std::span<const std::int32_t>;

/// A fixed description of how to draw. Pipelines are keyed by its address, so it must outlive them.
struct RasterProgram {
    const Shader* vertex = nullptr;
    const Shader* fragment = nullptr;  ///< May be null.
    std::vector<VkVertexInputBindingDescription> streams;
    std::vector<VkVertexInputAttributeDescription> attributes;
    std::vector<VkFormat> colorFormats;
    VkCompareOp depthTest = VK_COMPARE_OP_LESS;
    bool edges = false;  ///< Draws the outlines of triangles.
    bool writesDepth = true;
    bool filters = false;  ///< Multiplies the target's colour, keeps the larger alpha, and has no depth buffer.
    VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    const Shader *control = nullptr, *evaluation = nullptr;  ///< With these, each vertex is a patch to tessellate.
    bool sums = false;                                       ///< A filter adds its colour instead.
};

/// Shaders without specialization constants, of which only the first traces rays. It too is keyed by its address.
struct RayProgram {
    const Shader *generation = nullptr, *miss = nullptr, *closestHit = nullptr, *anyHit = nullptr;
};

constexpr VkFormat depthFormat = VK_FORMAT_D32_SFLOAT;

struct Layout {
    Owned<VkDescriptorSetLayout> set;
    Owned<VkPipelineLayout> pipeline;
};

/// Hold one for as long as recorded commands may use it.
using Pipeline = std::shared_ptr<const Owned<VkPipeline>>;

/// With its shader binding table.
struct RayPipeline {
    Pipeline pipeline;
    Buffer table;
    VkStridedDeviceAddressRegionKHR generation{}, miss{}, hit{};
};

class Pipelines {
public:
    static constexpr std::size_t usuallyKept = 256;

    /// Edits call for new specializations without end, so past `kept` the longest unused go, unless they are held.
    /// `compiled` is what cacheData() gave in an earlier run.
    explicit Pipelines(const Device& device, std::size_t kept = usuallyKept, std::string_view compiled = {});

    std::string cacheData() const;

    const Layout& layout(const Bindings& bindings);
    Pipeline compute(const Shader& shader, const Layout& layout, Constants constants);
    Pipeline raster(const RasterProgram& program, const Layout& layout, Constants constants);
    const RayPipeline& rays(const RayProgram& program, const Layout& layout);
    VkSampler sampler(const Sampling& sampling);

private:
    struct Module {
        Owned<VkShaderModule> handle;
        std::vector<VkSpecializationMapEntry> constants;
    };
    struct Entry {
        Pipeline pipeline;
        std::uint64_t lastUse = 0;
    };
    using Key = std::tuple<const void*, const Layout*, std::vector<std::int32_t>>;

    VkPipelineCache cache() const { return device_.pipelineCache != VK_NULL_HANDLE ? device_.pipelineCache : *cache_; }
    Pipeline find(const Key& key);
    Pipeline keep(const Key& key, VkPipeline made);
    const Module& module(const Shader& shader);
    VkPipelineShaderStageCreateInfo stage(const Shader& shader, VkShaderStageFlagBits kind, Constants constants,
                                          VkSpecializationInfo& specialization);

    const Device& device_;
    std::size_t kept_;
    Owned<VkPipelineCache> cache_;
    std::uint64_t uses_ = 0;
    std::map<const Shader*, Module> modules_;
    std::map<std::vector<std::tuple<int, VkDescriptorType, std::uint32_t>>, Layout> layouts_;
    std::map<Key, Entry> pipelines_;
    std::map<Key, RayPipeline> rayPipelines_;
    std::map<Sampling, Owned<VkSampler>> samplers_;
};

}  // namespace airlight::gpu
