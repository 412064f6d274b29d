// Names every shared struct, so that a test can read their layouts back.
#version 460
#include "atmosphere/host_data.h"
#include "render/fog/fog_data.h"
#include "render/geometry/geometry_data.h"
#include "render/indirect/probe_data.h"
#include "render/lights/lamp_data.h"
#include "render/post/post_data.h"
#include "render/shading/material_data.h"
#include "render/shadows/sweep_data.h"
#include "render/sky/sky_data.h"

layout(binding = 0) uniform All {
    ViewData view;
    CascadeData cascade;
    AirData air;
    SkyLightData skyLight;
    FogData fog;
    ColumnLevelData level;
    FogColumnData column;
    FroxelGridData grid;
    ClassicFogData classic;
    RasterData raster;
    TexturingData texturing;
    LampData lamp;
    MaterialData material;
    PostData post;
    FogListData fogList;
    TerrainData terrain;
    SweepData sweep;
    LayerData layer;
    WebData web;
    HostFaceData hostFace;
    HostData host;
};
layout(binding = 1) writeonly buffer Sink { float sink; };

void main() { sink = post.bloom; }
