// C++ lays these structs out with no padding. If the SPIR-V does too, and the sizes agree, so does every offset.
#include <gtest/gtest.h>
#include <spirv_cross_c.h>

#include <algorithm>
#include <array>

#include "atmosphere/host_data.h"
#include "render/fog/fog_data.h"
#include "render/geometry/geometry_data.h"
#include "render/gi/probe_data.h"
#include "render/lights/lamp_data.h"
#include "render/post/post_data.h"
#include "render/shaderlib/material_data.h"
#include "render/shadows/sweep_data.h"
#include "render/sky/sky_data.h"
#include "shaders/gpu_layout_comp.h"

namespace airlight::shared {
namespace {

/// Returns the size that the members fill, and fails at any gap.
std::size_t packedSize(spvc_compiler compiler, spvc_type type, std::size_t start = 0) {
    std::size_t size = std::size_t{4} * spvc_type_get_vector_size(type) * spvc_type_get_columns(type);
    if (spvc_type_get_basetype(type) == SPVC_BASETYPE_STRUCT) {
        size = start;
        spvc_type record = spvc_compiler_get_type_handle(compiler, spvc_type_get_base_type_id(type));
        for (unsigned i = 0; i < spvc_type_get_num_member_types(record); ++i) {
            unsigned offset = 0;
            spvc_compiler_type_struct_member_offset(compiler, record, i, &offset);
            EXPECT_EQ(offset, size) << "member " << i;
            size += packedSize(compiler, spvc_compiler_get_type_handle(compiler, spvc_type_get_member_type(record, i)));
        }
        std::size_t declared = 0;
        spvc_compiler_get_declared_struct_size(compiler, record, &declared);
        EXPECT_EQ(declared, size);
        EXPECT_EQ(size % 16, 0);
    }
    return size * (spvc_type_get_num_array_dimensions(type) > 0 ? spvc_type_get_array_dimension(type, 0) : 1);
}

TEST(GpuLayout, SharedStructsMatchTheSpirv) {
    // In the order of gpu_layout.comp.
    const std::vector<std::size_t> sizes{
        sizeof(CascadeData),   sizeof(SkyLightData),      sizeof(FogData),        sizeof(ColumnLevelData),
        sizeof(FogColumnData), sizeof(FroxelGridData),    sizeof(ClassicFogData), sizeof(RasterData),
        sizeof(TexturingData), sizeof(PunctualLightData), sizeof(MaterialData),   sizeof(PostData),
        sizeof(FogListData),   sizeof(TerrainData),       sizeof(SweepData),      sizeof(LayerData),
        sizeof(CacheData),     sizeof(HostFaceData),      sizeof(HostData),       sizeof(InstanceData),
        sizeof(ClusterData),   sizeof(LevelData),         sizeof(CullData)};
    spvc_context context = nullptr;
    spvc_parsed_ir parsed = nullptr;
    spvc_compiler compiler = nullptr;
    spvc_resources resources = nullptr;
    const spvc_reflected_resource* blocks = nullptr;
    std::size_t blockCount = 0;
    const auto words = shaders::gpu_layout_comp.words;
    spvc_context_create(&context);
    ASSERT_EQ(spvc_context_parse_spirv(context, words.data(), words.size(), &parsed), SPVC_SUCCESS);
    spvc_context_create_compiler(context, SPVC_BACKEND_NONE, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler);
    spvc_compiler_create_shader_resources(compiler, &resources);
    spvc_resources_get_resource_list_for_type(resources, SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, &blocks, &blockCount);
    const auto blockAt = [&](unsigned slot) {
        const auto* found = std::find_if(blocks, blocks + blockCount, [&](const spvc_reflected_resource& each) {
            return spvc_compiler_get_decoration(compiler, each.id, SpvDecorationBinding) == slot;
        });
        return spvc_compiler_get_type_handle(compiler, found->base_type_id);
    };
    ASSERT_EQ(blockCount, 3);
    // These two are blocks themselves, which start 16 bytes in.
    EXPECT_EQ(packedSize(compiler, blockAt(viewSlot), 16), 16 + sizeof(ViewData));
    EXPECT_EQ(packedSize(compiler, blockAt(airSlot), 16), 16 + sizeof(AirData));
    spvc_type block = blockAt(0);
    ASSERT_EQ(spvc_type_get_num_member_types(block), sizes.size());
    for (unsigned i = 0; i < sizes.size(); ++i) {
        SCOPED_TRACE(i);
        EXPECT_EQ(packedSize(compiler, spvc_compiler_get_type_handle(compiler, spvc_type_get_member_type(block, i))),
                  sizes[i]);
    }
    spvc_context_destroy(context);
}

template <class Data>
bool startsZeroed() {
    alignas(Data) std::array<unsigned char, sizeof(Data)> bytes{};
    bytes.fill(0xFF);
    new (bytes.data()) Data;
    return std::ranges::count(bytes, 0) == sizeof(Data);
}

TEST(GpuLayout, LightsAndMaterialsStartZeroed) {
    EXPECT_TRUE(startsZeroed<DirectionalLightData>());
    EXPECT_TRUE(startsZeroed<PunctualLightData>());
    EXPECT_TRUE(startsZeroed<MaterialData>());
    EXPECT_TRUE(startsZeroed<TexturingData>());
}

}  // namespace
}  // namespace airlight::shared
