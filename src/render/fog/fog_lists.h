// Which fogs each bundle of rays can meet: those of a tile of the picture, and of a cell across a beam. A ray then
// pays only for the volumes near it.
#pragma once

#include "render/fog/fog_data.h"
#include "render/medium/setting.h"

namespace airlight {

/// Texels, in rows of shared::listTableWidth.
struct ListTable {
    std::vector<glm::vec4> texels;

    void upload(gpu::Recorder& recorder, gpu::Image& image);
};

struct FogLists {
    shared::FogListData data{};

    /// Texel n says where list n starts. An entry is a fog's index, and from where to where it can lie; the nearest
    /// comes first. The first fog is in none.
    ListTable table;
};

FogLists fogListsOf(const Setting& setting, const shared::FroxelGridData& grid);

/// The tiles in which lamp_core.comp has work, and the table that it reads.
struct LampCores {
    int tileSide = 0, tileCount = 0;
    ListTable table;
};

LampCores lampCoresOf(const Setting& setting, const shared::FroxelGridData& grid);

}  // namespace airlight
