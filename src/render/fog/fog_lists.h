// Which fogs each bundle of rays can meet: those of a tile of the picture, and of a cell across a beam. A ray then
// pays only for the volumes near it.
#pragma once

#include "render/context/pass_context.h"
#include "render/fog/fog_data.h"

namespace airlight {

/// Texels, in rows of shared::listTableWidth.
struct ListTable {
    std::vector<glm::vec4> texels;

    gpu::ImageId upload(gpu::Graph& graph, const std::string& name);
};

struct FogLists {
    shared::FogListData data{};

    /// Texel n says where list n starts. An entry is a fog's index, and from where to where it can lie; the nearest
    /// comes first. The first fog is in none.
    ListTable table;

    int longestList = 0;
};

FogLists fogListsOf(const FrameParams& params, const shared::FroxelGridData& grid);

/// The tiles in which lamp_core.comp has work, and the table that it reads.
struct LampCores {
    int tileSide = 0, tileCount = 0;
    ListTable table;
};

LampCores lampCoresOf(const FrameParams& params, std::span<const Light> lamps, const shared::FroxelGridData& grid);

}  // namespace airlight
