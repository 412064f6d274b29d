#include <set>
#include "support/embedded_pass.h"

namespace airlight::test {

namespace {

/// Hands out parts of one block, as an engine's allocator would.
struct Arena {
    explicit Arena(const gpu::Device& device)
        : block(device.allocate({{bytes, 1, ~0U},
                                 VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                                 0,
                                 false})) {}

    AirlightAllocator allocator() {
        return {this,
                [](void* user, const AirlightMemoryRequest* request, AirlightMemory* memory) {
                    auto& arena = *static_cast<Arena*>(user);
                    const VkDeviceSize offset = gpu::alignedUp(arena.used + 1, 65536);
                    if (offset + request->requirements.size > arena.limit) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
                    arena.used = offset + request->requirements.size;
                    arena.live.insert(offset);
                    *memory = {arena.block.memory, offset, arena.block.mapped + offset};
                    return VK_SUCCESS;
                },
                [](void* user, const AirlightMemory* memory) {
                    EXPECT_EQ(static_cast<Arena*>(user)->live.erase(memory->offset), 1);
                }};
    }

    static constexpr VkDeviceSize bytes = VkDeviceSize{64} << 20U;
    gpu::Allocation block;
    VkDeviceSize used = 0, limit = bytes;
    std::set<VkDeviceSize> live;
};

TEST_F(EmbeddedPass, TakesItsMemoryFromTheHostAndGivesAllOfItBack) {
    if (!host.device().isCpu()) GTEST_SKIP() << "a GPU may keep images out of host-visible memory";
    Arena arena(host.device());
    open(AIRLIGHT_Y_UP_RIGHT_HANDED, 1, {.allocator = arena.allocator()});
    EXPECT_NEAR(draw({viewOf(lens)}, depthAt(lens, 100), 1)[(16 * width) + 24].g, std::exp(-1), 2e-3);
    EXPECT_GT(arena.live.size(), 10);
    open(AIRLIGHT_Y_UP_RIGHT_HANDED, 1, {.allocator = arena.allocator()});
    EXPECT_THAT(arena.live, testing::IsEmpty());

    arena.limit = arena.used + 200'000;
    const AirlightView view = viewOf(lens);
    airlightBeginFrame(pass.get(), 0);
    host.run([&](gpu::Recorder& recorder) {
        EXPECT_EQ(airlightPrepareView(pass.get(), recorder.commands(), &view, nullptr), AIRLIGHT_DEVICE_ERROR);
    });
    EXPECT_THAT(airlightError(pass.get()), testing::HasSubstr("the host's allocator"));
    pass.reset();
    EXPECT_THAT(arena.live, testing::IsEmpty());
}

/// Stands between the pass and the driver.
struct Witness {
    static inline VkPipelineCache expected = VK_NULL_HANDLE;
    static inline const VkAllocationCallbacks* callbacks = nullptr;
    static inline int made = 0, destroyed = 0;

    static VKAPI_ATTR VkResult VKAPI_CALL create(VkDevice device, VkPipelineCache cache, uint32_t count,
                                                 const VkComputePipelineCreateInfo* infos,
                                                 const VkAllocationCallbacks* given, VkPipeline* pipelines) {
        made += cache == expected && given == callbacks ? 1 : 1000;
        return vkCreateComputePipelines(device, cache, count, infos, nullptr, pipelines);
    }

    static VKAPI_ATTR void VKAPI_CALL destroy(VkDevice device, VkPipeline pipeline,
                                              const VkAllocationCallbacks* given) {
        destroyed += given == callbacks ? 1 : 0;
        vkDestroyPipeline(device, pipeline, nullptr);
    }

    static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL ofDevice(VkDevice device, const char* name) {
        if (std::string_view(name) == "vkCreateComputePipelines") return reinterpret_cast<PFN_vkVoidFunction>(create);
        if (std::string_view(name) == "vkDestroyPipeline") return reinterpret_cast<PFN_vkVoidFunction>(destroy);
        return vkGetDeviceProcAddr(device, name);
    }

    static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL ofInstance(VkInstance instance, const char* name) {
        if (std::string_view(name) == "vkGetDeviceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(ofDevice);
        return vkGetInstanceProcAddr(instance, name);
    }
};

TEST_F(EmbeddedPass, CompilesThroughTheHostsPipelineCacheWithItsCallbacks) {
    const auto cache = host.device().create(vkCreatePipelineCache, vkDestroyPipelineCache,
                                            {VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO});
    constexpr auto alignment = std::align_val_t{4096};
    const VkAllocationCallbacks callbacks{
        .pfnAllocation = [](void*, std::size_t size, std::size_t,
                            VkSystemAllocationScope) { return operator new(size, alignment); },
        .pfnReallocation = [](void*, void*, std::size_t, std::size_t, VkSystemAllocationScope) -> void* {
            return nullptr;
        },
        .pfnFree = [](void*, void* memory) { operator delete(memory, alignment); }};
    Witness::expected = *cache;
    Witness::callbacks = &callbacks;
    const gpu::DeviceHandles& handles = host.handles();
    const AirlightHost info{.getInstanceProcAddr = Witness::ofInstance,
                            .instance = handles.instance,
                            .physicalDevice = handles.physicalDevice,
                            .device = handles.device,
                            .allocationCallbacks = &callbacks,
                            .pipelineCache = *cache};
    AirlightAtmosphere* made = nullptr;
    ASSERT_EQ(airlightCreate(&info, &made), AIRLIGHT_OK);
    pass.reset(made);
    set({{"sky.model", "none"}});
    draw({viewOf(lens)}, 1, 0);
    pass.reset();
    EXPECT_GT(Witness::made, 3);
    EXPECT_EQ(Witness::made, Witness::destroyed);
}

}  // namespace

}  // namespace airlight::test
