// The scene's fogs, and the lists that say which of them a ray can meet.
//
// The first fog is the widest. It is in a uniform, its kind is a constant, and every ray meets it.
#ifndef FOG_TABLE_GLSL
#define FOG_TABLE_GLSL

#include "render/fog/fog_block.glsl"
#include "render/context/view.glsl"

layout(binding = fogTableSlot) uniform usampler2D fogTable;
layout(binding = fogListsSlot) uniform sampler2D listTable;

#define HAS_FOG (kFirstFog != 0)
#define ANY_FOG_IS(kinds) (((kFirstFog | kOtherFogs) & (kinds)) != 0)
#define KEEPS_DETAIL (ANY_FOG_IS(detailedFog) && !kMarchesPixels)

// A kind that the scene lacks needs no code.
bool isKind(FogData fog, int kinds) { return (fog.possibleKinds & kinds) != 0 && (fog.kind & kinds) != 0; }

FogData firstFog() {
    FogData fog = widestFog;
    fog.kind = fog.possibleKinds = kFirstFog;
    return fog;
}

FogData listedFog(int index) {
    vec4 rows[11];
    [[unroll]] for (int i = 0; i < 11; ++i) rows[i] = uintBitsToFloat(texelFetch(fogTable, ivec2(i, index), 0));
    ivec4 counts = floatBitsToInt(rows[8]);
    return FogData(vec4[](rows[0], rows[1], rows[2]), rows[3].xyz, rows[3].w, rows[4].x, floatBitsToInt(rows[4].y), rows[4].z,
                   rows[4].w, rows[5].xyz, rows[5].w, rows[6].xyz, rows[6].w, rows[7].xyz, rows[7].w, rows[8].x, counts.y,
                   counts.z, counts.w, rows[9].xyz, rows[9].w, rows[10].xyz, kOtherFogs);
}

vec4 listTexel(int at) { return texelFetch(listTable, ivec2(at & (listTableWidth - 1), at / listTableWidth), 0); }

int listNumber(int number) { return kOtherFogs != 0 ? int(listTexel(number).x) : 0; }

int viewList(ivec2 pixel) {
    ivec2 tile = ivec2((vec2(pixel) + 0.5) / float(lists.tileSide));
    return listNumber(tile.y * lists.tilesAcross + tile.x);
}

// Also gives how far the point lies toward the light, as the list measures it.
int beamList(int beam, vec3 p, out float along) {
    vec3 place = vec4(p, 1) * mat3x4(lists.beamCells[3 * beam], lists.beamCells[3 * beam + 1], lists.beamCells[3 * beam + 2]);
    ivec2 cell = ivec2(clamp(place.xy, 0.0, float(beamListSide - 1)));
    along = place.z;
    return listNumber(lists.firstBeamList + (beam * beamListSide + cell.y) * beamListSide + cell.x);
}

// The next entry that ends past `start`: a fog's index, and where it begins.
vec2 nextEntry(inout int at, float start) {
    vec4 entry;
    do entry = listTexel(at++); while (entry.z < start);
    return entry.xy;
}

// Runs `visit` with `fog` set to each that can lie within `range`. The loop tests last, as lavapipe runs the rest of
// a body even after every lane has left it.
#define FOR_EACH_FOG(list, range, visit)                       \
    if (HAS_FOG) {                                             \
        FogData fog = firstFog();                              \
        visit;                                                 \
    }                                                          \
    if (kOtherFogs != 0) {                                     \
        int at = list;                                         \
        vec2 entry = nextEntry(at, range.x);                   \
        if (entry.y < range.y) do {                            \
            FogData fog = listedFog(int(entry.x));             \
            visit;                                             \
            entry = nextEntry(at, range.x);                    \
        } while (entry.y < range.y);                           \
    }

#endif
