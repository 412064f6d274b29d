// Shaders are specialised by the features in use. lavapipe runs both sides of every branch, so dead code must go.
#pragma once

#include <cstdint>
#include <span>

namespace airlight {

/// In the order of the constant ids in features.glsl.
struct Features {
    std::int32_t projection = 0;
    std::int32_t air = 0;
    std::int32_t bodyCount = 0;  ///< The first beams, which light the air and are dimmed by it.
    std::int32_t beamCount = 0;
    std::int32_t firstFog = 0;  ///< Its kind.
    std::int32_t classicFog = 0;
    std::int32_t lamps = 0;  ///< 1 if one word has a bit for each, and 2 if there are more.
    std::int32_t layers = 0;
    std::int32_t ground = 0;
    std::int32_t materials = 0;  ///< All their kinds.
    std::int32_t indirect = 0;
    std::int32_t textures = 0;  ///< A bit for each TextureSlot.
    std::int32_t cutout = 0;
    std::int32_t otherFogs = 0;  ///< All their kinds.
    std::int32_t edges = 0;
    std::int32_t lampShadows = 0;
    std::int32_t lampGlow = 0;
    std::int32_t terrainShadows = 0;
    std::int32_t naturalTerrain = 0;
    std::int32_t airShafts = 0;
    std::int32_t marchesPixels = 0;  ///< Through noise and textures, which otherwise have the froxels' resolution.
    std::int32_t exactLampFogs = 0;  ///< How many fogs after the first dim lamps exactly.
    std::int32_t lampFogMaps = 0;    ///< The rest are in maps.
    std::int32_t draft = 0;
    std::int32_t classicLights = 0;
    std::int32_t profiles = 0;
    std::int32_t softLamps = 0;
    std::int32_t film = 0;          ///< The scene has blended surfaces,
    std::int32_t tints = 0;         ///< some of them cast shadows,
    std::int32_t blendedLayer = 0;  ///< and this pass works on them.
    std::int32_t panorama = 0;
    std::int32_t classic = 0;
    std::int32_t faceless = 0;     ///< Lines or points are being drawn.
    std::int32_t probes = 0;       ///< Ambient light comes from the web of bounced light, and not from the open.
    std::int32_t hostShadows = 0;  ///< The shadow maps are laid out by a host engine.
    std::int32_t fogOnly = 0;      ///< The surfaces show the sky and the haze already.

    std::span<const std::int32_t> constants() const { return {&projection, sizeof(Features) / sizeof(projection)}; }
    bool operator==(const Features&) const = default;
};

}  // namespace airlight
