#include "export/dialect.h"

namespace airlight::exporting {
namespace {

Json unityAngles(Vec3 travel) {
    return axesOf({-glm::degrees(std::atan2(travel.y, std::hypot(travel.x, travel.z))),
                   glm::degrees(std::atan2(-travel.x, travel.z)), 0});
}

/// URP has no exposure of its own, and there an intensity of 1 makes white paper 1.
Json unityLight(Strength strength, const char* unit, const Translation& to) {
    return {{"intensity", strength.intensity},
            {"lightUnit", unit},
            {"color", rgbOf(srgbOf(strength.color))},
            {"useColorTemperature", false},
            {"in URP", {{"intensity", strength.intensity * to.appearance.exposure() / pi}}}};
}

Json unityBeam(const DirectionalLight& beam, Translation& to) {
    Json light = unityLight(Strength(to.lighting.arriving(beam)), "Lux", to);
    light["eulerAngles"] = unityAngles(-beam.toLight);
    light["angularDiameter"] = discDegrees;
    light["shadows"] = beam.shadows ? "Soft" : "None";
    if (const Strength above(beam.illuminance); isBody(beam))
        light["with a PhysicallyBasedSky"] = {{"intensity", above.intensity}, {"color", rgbOf(srgbOf(above.color))}};
    return light;
}

Json unityLamp(const Light& lamp, Translation& to) {
    Json light = unityLight(Strength(strengthOf(lamp)), "Candela", to);
    light["type"] = lamp.kind == LightKind::Spot ? "Spot" : "Point";
    light["position"] = axesOf(lamp.position * Vec3(-1, 1, 1));
    light["range"] = reachOf(lamp, to.appearance);
    light["shapeRadius"] = lamp.radius;
    light["shadows"] = lamp.shadows ? "Soft" : "None";
    if (lamp.kind != LightKind::Spot) return light;
    light["eulerAngles"] = unityAngles(lamp.direction);
    light["innerSpotAngle"] = 2 * lamp.innerAngle;
    light["spotAngle"] = 2 * lamp.outerAngle;
    return light;
}

/// HDRP's maximum height is where a thousandth of the density is left. It hands the albedo to its shaders as it is.
Json unityFog(const NearestFog& fog, Translation& to) {
    to.lost.emplace_back("outside HDRP: the fog's height, so its density is that at the camera");
    const Vec3 shown = glm::min(to.appearance.fogLuminance * to.appearance.exposure(), 1.0);
    return {{"HDRP Fog",
             {{"enabled", true},
              {"meanFreePath", to.clamped(1 / fog.extinction, {1, infinity}, "meanFreePath")},
              {"baseHeight", fog.height},
              {"maximumHeight", fog.height + (fog.scaleHeight * std::log(1000))},
              {"maxFogDistance", fogReach},
              {"enableVolumetricFog", true},
              {"depthExtent", volumetricDistanceOf(fog)},
              {"albedo", rgbOf(fog.albedo)},
              {"anisotropy", fog.anisotropy}}},
            {"RenderSettings",
             {{"fog", true},
              {"fogMode", "Exponential"},
              {"fogDensity", fog.extinctionAt(to.lighting.eye.position.y)},
              {"fogColor", rgbOf(srgbOf(shown))}}}};
}

}  // namespace

Dialect unityDialect() { return {"unity", "(-x, y, z)", unityBeam, unityLamp, unityFog}; }

}  // namespace airlight::exporting
