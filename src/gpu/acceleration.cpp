#include "gpu/acceleration.h"

#include <volk.h>

#include <algorithm>

namespace airlight::gpu {
namespace {

/// Vulkan asks this of a structure's offset in its buffer.
constexpr VkDeviceSize structureAlignment = 256;
constexpr std::size_t mostScratchKept = std::size_t{64} << 20U;

struct Build {
    std::vector<VkAccelerationStructureGeometryKHR> geometries;
    std::vector<VkAccelerationStructureBuildRangeInfoKHR> ranges;
    VkAccelerationStructureBuildGeometryInfoKHR info{VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR};
    VkAccelerationStructureBuildSizesInfoKHR sizes{VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};

    void add(VkGeometryTypeKHR type, const VkAccelerationStructureGeometryDataKHR& data, std::uint32_t count) {
        geometries.push_back({VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR, nullptr, type, data});
        ranges.push_back({count});
    }

    void measure(const Device& device, VkAccelerationStructureTypeKHR type) {
        info.type = type;
        info.flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR;
        info.geometryCount = geometries.size();
        info.pGeometries = geometries.data();
        std::vector<std::uint32_t> counts(ranges.size());
        std::ranges::transform(ranges, counts.begin(), &VkAccelerationStructureBuildRangeInfoKHR::primitiveCount);
        device.vk().vkGetAccelerationStructureBuildSizesKHR(
            device.handle, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info, counts.data(), &sizes);
    }
};

StructureBuilder::Structure createStructure(const Device& device, VkAccelerationStructureTypeKHR type,
                                            std::shared_ptr<const Buffer> storage, VkDeviceSize offset,
                                            VkDeviceSize size) {
    Owned<VkAccelerationStructureKHR> handle =
        device.create(device.vk().vkCreateAccelerationStructureKHR, device.vk().vkDestroyAccelerationStructureKHR,
                      {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
                       .buffer = storage->range().buffer,
                       .offset = offset,
                       .size = size,
                       .type = type});
    const VkAccelerationStructureDeviceAddressInfoKHR query{
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR, nullptr, *handle};
    const VkDeviceAddress address = device.vk().vkGetAccelerationStructureDeviceAddressKHR(device.handle, &query);
    return std::make_shared<AccelerationStructure>(
        AccelerationStructure{std::move(storage), std::move(handle), address});
}

void recordBuilds(const Recorder& recorder, std::span<const Build> builds) {
    std::vector<VkAccelerationStructureBuildGeometryInfoKHR> infos;
    std::vector<const VkAccelerationStructureBuildRangeInfoKHR*> ranges;
    for (const Build& build : builds) {
        infos.push_back(build.info);
        ranges.push_back(build.ranges.data());
    }
    recorder.device.vk().vkCmdBuildAccelerationStructuresKHR(recorder.commands(), infos.size(), infos.data(),
                                                             ranges.data());
    recorder.barrier(VK_PIPELINE_STAGE_ACCELERATION_STRUCTURE_BUILD_BIT_KHR);
}

}  // namespace

VkDeviceAddress StructureBuilder::scratch(Recorder& recorder, std::size_t bytes) {
    const Device& device = recorder.device;
    const VkDeviceSize alignment = device.accelerationProperties.minAccelerationStructureScratchOffsetAlignment;
    if (!scratch_ || scratch_->size() < bytes + alignment)
        recorder.retire(std::exchange(scratch_, std::make_shared<Buffer>(device, bytes + alignment)));
    return alignedUp(addressOf(device, scratch_->range()), alignment);
}

void StructureBuilder::trim(Recorder& recorder) {
    if (scratch_ && scratch_->size() > mostScratchKept) recorder.retire(std::exchange(scratch_, nullptr));
}

std::vector<StructureBuilder::Structure> StructureBuilder::build(Recorder& recorder,
                                                                 std::span<const BottomLevel> levels) {
    constexpr auto type = VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR;
    const Device& device = recorder.device;
    const VkDeviceSize alignment = device.accelerationProperties.minAccelerationStructureScratchOffsetAlignment;
    std::vector<Build> builds(levels.size());
    VkDeviceSize storageBytes = 0;
    VkDeviceSize scratchBytes = 0;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const Staging transforms = recorder.stage(levels[i].size() * sizeof(Rows));
        const VkDeviceAddress firstTransform = addressOf(device, transforms.range);
        for (const Triangles& part : levels[i]) {
            const std::size_t offset = builds[i].geometries.size() * sizeof(Rows);
            std::ranges::copy(std::as_bytes(std::span(part.transform)), transforms.bytes.subspan(offset).begin());
            builds[i].add(VK_GEOMETRY_TYPE_TRIANGLES_KHR,
                          {.triangles = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                                         .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                                         .vertexData = {part.positions},
                                         .vertexStride = 3 * sizeof(float),
                                         .maxVertex = part.lastVertex,
                                         .indexType = VK_INDEX_TYPE_UINT32,
                                         .indexData = {part.indices},
                                         .transformData = {firstTransform + offset}}},
                          part.count);
        }
        builds[i].measure(device, type);
        storageBytes += alignedUp(builds[i].sizes.accelerationStructureSize, structureAlignment);
        scratchBytes += alignedUp(builds[i].sizes.buildScratchSize, alignment);
    }
    const auto storage = std::make_shared<Buffer>(device, storageBytes);
    VkDeviceAddress freeScratch = scratch(recorder, scratchBytes);
    VkDeviceSize offset = 0;
    std::vector<Structure> structures;
    for (Build& build : builds) {
        structures.push_back(createStructure(device, type, storage, offset, build.sizes.accelerationStructureSize));
        recorder.retire(structures.back());
        build.info.dstAccelerationStructure = *structures.back()->handle;
        build.info.scratchData = {freeScratch};
        offset += alignedUp(build.sizes.accelerationStructureSize, structureAlignment);
        freeScratch += alignedUp(build.sizes.buildScratchSize, alignment);
    }
    recordBuilds(recorder, builds);
    return structures;
}

void StructureBuilder::build(Recorder& recorder, std::span<const VkAccelerationStructureInstanceKHR> instances,
                             Structure& top) {
    constexpr auto type = VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR;
    const Device& device = recorder.device;
    // Even an empty list needs an address.
    const BufferRange list = instances.empty() ? recorder.upload(VkAccelerationStructureInstanceKHR{})
                                               : recorder.uploadBytes(std::as_bytes(instances));
    Build build;
    build.add(VK_GEOMETRY_TYPE_INSTANCES_KHR,
              {.instances = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                             .data = {addressOf(device, list)}}},
              instances.size());
    build.measure(device, type);
    const VkDeviceSize size = build.sizes.accelerationStructureSize;
    if (!top || top->storage->size() < size) {
        const auto storage = std::make_shared<Buffer>(device, size);
        recorder.retire(std::exchange(top, createStructure(device, type, storage, 0, storage->size())));
    }
    build.info.dstAccelerationStructure = *top->handle;
    build.info.scratchData = {scratch(recorder, build.sizes.buildScratchSize)};
    recordBuilds(recorder, {&build, 1});
}

}  // namespace airlight::gpu
