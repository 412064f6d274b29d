#include "export/dialect.h"

namespace airlight::exporting {
namespace {

constexpr const char* godotUnitless = "without physical light units";

Json godotRotation(Vec3 travel) {
    return axesOf({glm::degrees(std::atan2(travel.y, std::hypot(travel.x, travel.z))),
                   glm::degrees(std::atan2(-travel.x, -travel.z)), 0});
}

/// With physical units the energy multiplies the lux or lumens. Without them, an energy of 1 makes white paper 1.
Json godotLight(const char* type, Strength strength, bool shadows, double fogGain, const Translation& to) {
    return {{"type", type},
            {"light_color", rgbOf(srgbOf(strength.color))},
            {"light_energy", 1},
            {"light_volumetric_fog_energy", fogGain},
            {"shadow_enabled", shadows},
            {godotUnitless, {{"light_energy", strength.intensity * to.appearance.exposure() / pi}}}};
}

Json godotBeam(const DirectionalLight& beam, Translation& to) {
    const Strength arriving(to.lighting.arriving(beam));
    Json light = godotLight("DirectionalLight3D", arriving, beam.shadows, beam.fogGain, to);
    light["light_intensity_lux"] = arriving.intensity;
    light["rotation_degrees"] = godotRotation(-beam.toLight);
    light["light_angular_distance"] = discDegrees;
    return light;
}

/// Godot's cone has a mean of 1 / (1 + this) over its solid angle, so this keeps the lamp's flux.
double godotConeAttenuation(const Light& lamp) {
    const auto capOf = [](double degrees) { return 1 - std::cos(glm::radians(degrees)); };
    const double even = glm::min(capOf(lamp.innerAngle) / glm::max(capOf(lamp.outerAngle), 1e-12), 0.99);
    return (1 / (even + ((1 - even) / 3))) - 1;
}

/// It divides an omni light's lumens by 4 pi, and a spot's by pi whatever its cone.
Json godotLamp(const Light& lamp, Translation& to) {
    const bool spot = lamp.kind == LightKind::Spot;
    const Strength strength(strengthOf(lamp));
    Json light = godotLight(spot ? "SpotLight3D" : "OmniLight3D", strength, lamp.shadows, lamp.fogGain, to);
    light["light_intensity_lumens"] = strength.intensity * (spot ? pi : 4 * pi);
    light["position"] = axesOf(lamp.position);
    light["light_size"] = lamp.radius;
    light[spot ? "spot_range" : "omni_range"] = reachOf(lamp, to.appearance);
    light[spot ? "spot_attenuation" : "omni_attenuation"] = 2;
    if (!spot) return light;
    light["rotation_degrees"] = godotRotation(lamp.direction);
    light["spot_angle"] = lamp.outerAngle;
    light["spot_angle_attenuation"] = godotConeAttenuation(lamp);
    return light;
}

/// A volume's density is kept in steps of 1/1024, so thin fog goes in the environment instead.
Json godotFog(const NearestFog& fog, Translation& to) {
    const bool thin = fog.extinction < 8.0 / 1024;
    Json nodes{{"Environment",
                {{"volumetric_fog_enabled", true},
                 {"volumetric_fog_density", thin ? fog.extinctionAt(to.lighting.eye.position.y) : 0},
                 {"volumetric_fog_albedo", rgbOf(srgbOf(fog.albedo))},
                 {"volumetric_fog_anisotropy", fog.anisotropy},
                 {"volumetric_fog_ambient_inject", 1},
                 {"volumetric_fog_length", volumetricDistanceOf(fog)}}}};
    to.lost.emplace_back("fog past volumetric_fog_length");
    if (thin) {
        to.lost.emplace_back(
            "the fog's height, as it is too thin for a FogVolume, so its density is that at the camera");
        return nodes;
    }
    constexpr int worldShape = 4;
    nodes["FogVolume"] = {{"shape", worldShape},
                          {"position", axesOf({0, fog.height, 0})},
                          {"material",
                           {{"density", fog.extinction},
                            {"albedo", rgbOf(srgbOf(fog.albedo))},
                            {"edge_fade", 0},
                            {"height_falloff", 1 / (std::numbers::ln2 * fog.scaleHeight)}}}};
    return nodes;
}

void addGodotExposure(Json& settings, double skyUnit, Translation& to) {
    // Godot's exposure is the sensitivity over this.
    constexpr double unitSensitivity = 3072007;
    settings["CameraAttributesPractical"] = {{"exposure_sensitivity", unitSensitivity * to.appearance.exposure()}};
    if (skyUnit > 0) {
        settings["sky"]["background_intensity"] = skyUnit;
        settings["sky"][godotUnitless] = {{"background_energy_multiplier", skyUnit * to.appearance.exposure()}};
    }
    to.lost.emplace_back(
        "the strengths in lights.gltf, which Godot imports as light_energy: give each light the values in this file");
}

}  // namespace

Dialect godotDialect() { return {"godot", "(x, y, z)", godotBeam, godotLamp, godotFog, addGodotExposure}; }

}  // namespace airlight::exporting
