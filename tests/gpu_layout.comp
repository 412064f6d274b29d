// Names every shared struct, so that a test can read their layouts back.
#version 460
#include "atmosphere/host_data.h"
#include "render/fog/fog_data.h"
#include "render/geometry/geometry_data.h"
#include "render/gi/probe_data.h"
#include "render/lights/lamp_data.h"
#include "render/post/post_data.h"
#include "render/shaderlib/material_data.h"
#include "render/shadows/sweep_data.h"
#include "render/sky/sky_data.h"

layout(binding = 0) uniform All {
    CascadeData cascade;
    SkyLightData skyLight;
    FogData fog;
    ColumnLevelData level;
    FogColumnData column;
    FroxelGridData grid;
    ClassicFogData classic;
    RasterData raster;
    TexturingData texturing;
    PunctualLightData lamp;
    MaterialData material;
    PostData post;
    FogListData fogList;
    TerrainData terrain;
    SweepData sweep;
    LayerData layer;
    CacheData cache;
    HostFaceData hostFace;
    HostData host;
    InstanceData instance;
    ClusterData cluster;
    LevelData detail;
    CullData cull;
};
layout(binding = 1) writeonly buffer Sink { float sink; };

void main() { sink = post.bloom + view.near + air.eyeAltitude; }
