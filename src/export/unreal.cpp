#include <fmt/core.h>

#include "export/dialect.h"

namespace airlight::exporting {
namespace {

/// An FColor, which Unreal decodes as sRGB.
Json unrealColor(Vec3 color) {
    const glm::ivec3 code = glm::round(255.0 * srgbOf(color));
    return {{"R", code.r}, {"G", code.g}, {"B", code.b}};
}

Json unrealLinearColor(Vec3 color) { return {{"R", color.r}, {"G", color.g}, {"B", color.b}, {"A", 1}}; }

Json unrealLocation(Vec3 point) { return {{"X", 100 * point.x}, {"Y", 100 * point.z}, {"Z", 100 * point.y}}; }

Json unrealRotation(Vec3 travel) {
    return {{"Pitch", glm::degrees(std::atan2(travel.y, std::hypot(travel.x, travel.z)))},
            {"Yaw", glm::degrees(std::atan2(travel.z, travel.x))},
            {"Roll", 0}};
}

Json unrealBeam(const DirectionalLight& beam, Translation& to) {
    const Strength arriving(to.lighting.arriving(beam)), above(beam.illuminance);
    Json light{{"Rotation", unrealRotation(-beam.toLight)},
               {"Intensity", arriving.intensity},
               {"LightColor", unrealColor(arriving.color)},
               {"LightSourceAngle", discDegrees},
               {"CastShadows", beam.shadows},
               {"VolumetricScatteringIntensity", beam.fogGain}};
    if (!isBody(beam)) return light;
    light["with a SkyAtmosphere"] = {{"bAtmosphereSunLight", true},
                                     {"AtmosphereSunLightIndex", beam.role == SkyRole::Moon ? 1 : 0},
                                     {"Intensity", above.intensity},
                                     {"LightColor", unrealColor(above.color)}};
    return light;
}

Json unrealLamp(const Light& lamp, Translation& to) {
    const Strength strength(strengthOf(lamp));
    Json light{{"type", lamp.kind == LightKind::Spot ? "SpotLight" : "PointLight"},
               {"Location", unrealLocation(lamp.position)},
               {"IntensityUnits", "Candelas"},
               {"Intensity", strength.intensity},
               {"LightColor", unrealColor(strength.color)},
               {"AttenuationRadius", 100 * reachOf(lamp, to.appearance)},
               {"SourceRadius", 100 * lamp.radius},
               {"CastShadows", lamp.shadows},
               {"VolumetricScatteringIntensity", lamp.fogGain}};
    if (lamp.kind != LightKind::Spot) return light;
    light["Rotation"] = unrealRotation(lamp.direction);
    light["InnerConeAngle"] = lamp.innerAngle;
    light["OuterConeAngle"] = lamp.outerAngle;
    return light;
}

/// Both numbers are per 1,000 cm and in base 2, and its integral has a further factor of ln 2. Its volumetric fog takes
/// a half in place of those two factors.
Json unrealFog(const NearestFog& fog, Translation& to) {
    using std::numbers::ln2;
    if (fog.height > to.lighting.floor)
        to.lost.emplace_back("the even fog under its height, which goes on thickening there");
    // A fog that is made taller must be made thinner too, or it hides the sun.
    const double falloff = 10 / (ln2 * fog.scaleHeight);
    const double held = to.clamped(falloff, {0, 2}, "FogHeightFalloff");
    if (held < falloff) {
        to.lost.push_back(
            fmt::format("the fog's low top: it is {:.3g} times as tall, and as many times thinner", falloff / held));
    }
    const double extinction = fog.extinction * held / falloff;
    return {{"ExponentialHeightFog",
             {{"Location", unrealLocation({0, fog.height, 0})},
              {"FogDensity", to.clamped(10 * extinction / (ln2 * ln2), {0, 10}, "FogDensity")},
              {"FogHeightFalloff", held},
              {"FogInscatteringLuminance", unrealLinearColor(to.appearance.fogLuminance)},
              // That colour has the light of the sky and of the sun in it already.
              {"SkyAtmosphereAmbientContributionColorScale", unrealLinearColor(Vec3(0))},
              {"DirectionalInscatteringLuminance", unrealLinearColor(Vec3(0))},
              {"bEnableVolumetricFog", true},
              {"VolumetricFogDistance", 100 * volumetricDistanceOf(fog)},
              {"VolumetricFogExtinctionScale", 2 * ln2 * ln2},
              {"VolumetricFogScatteringDistribution", fog.anisotropy},
              {"VolumetricFogAlbedo", unrealColor(fog.albedo)}}}};
}

}  // namespace

Dialect unrealDialect() { return {"unreal", "(X, Y, Z) = 100 (x, z, y)", unrealBeam, unrealLamp, unrealFog}; }

}  // namespace airlight::exporting
